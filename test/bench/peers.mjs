import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const CLAUDE = `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}`;
const VERSIONS = { 'claude-code-lint': '0.5.0', 'cc-safety-net': '2.4.5', [CLAUDE]: '0.3.358' };
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'skillgate-bench');

/** The commands that start each peer. Claude Code is left out unless `offline` can close the network. */
export function installPeers() {
  const offline = [
    ['unshare', '--net'],
    ['unshare', '--net', '--map-root-user'],
  ].find(([program, ...args]) => spawnSync(program, [...args, 'true']).status === 0);
  return {
    offline: offline ?? [],
    lint: [process.execPath, join(installed('claude-code-lint'), 'bin/claudelint')],
    safetyNet: [process.execPath, join(installed('cc-safety-net'), 'dist/bin/cc-safety-net.js')],
    claude: offline && [join(installed(CLAUDE), 'claude')],
  };
}

/** By rename, so that a broken install is not taken for a finished one. */
function installed(name) {
  const release = `${name}@${VERSIONS[name]}`;
  const prefix = join(CACHE, release.replace('/', '+'));
  if (!existsSync(prefix)) {
    console.error(`Installing ${release} into ${CACHE}`);
    mkdirSync(CACHE, { recursive: true });
    const draft = mkdtempSync(`${prefix}-`);
    execFileSync('npm', ['install', '--loglevel=error', '--ignore-scripts', '--prefix', draft, release]);
    renameSync(draft, prefix);
  }
  return join(prefix, 'node_modules', name);
}
