// Lays the example project out in a temporary folder, checks it, and opens it in VS Code if `code` is on PATH.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const project = mkdtempSync(join(tmpdir(), 'skillgate-example-'));
cpSync('test/example/claude', join(project, '.claude'), { recursive: true });

const check = [resolve('dist/cli.js'), 'check', '--no-user-settings', '--fail-on', 'never'];
const { status } = spawnSync(process.execPath, check, { cwd: project, stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);
console.log(`\nThe example is in ${project}`);

// On Windows `code` is a batch file, which only a shell can start.
const shell = process.platform === 'win32';
const args = [`--extensionDevelopmentPath=${resolve('.')}`, project, join(project, '.claude/skills/deploy/SKILL.md')];
const editor = spawnSync('code', shell ? args.map((arg) => `"${arg}"`) : args, { shell });
if (editor.status !== 0) console.log('`code` did not start. Install skillgate.vsix in VS Code, and open that folder.');
