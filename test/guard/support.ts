import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { buildGuard } from '../../scripts/build-guard.mjs';
import { decide } from '../../server/src/guard/decide';
import type { Gate, GateMatch, Gates } from '../../server/src/guard/gates';
import type { Situation } from '../../server/src/guard/situation';

export const gate = (match: GateMatch, rest: Partial<Gate> = {}): Gate => ({
  match,
  decision: 'ask',
  scope: 'everywhere',
  skills: ['ship'],
  ...rest,
});

export const gatesOf = (...gates: Gate[]): Gates => ({ version: 1, gates });

/** In a project that holds these files. */
export function situation(rest: Partial<Situation> = {}, files: string[] = []): Situation {
  const paths = files.map((file) => `/p/${file}`);
  return {
    project: '/p',
    cwd: '/p',
    home: '/h',
    configFolder: '/h/.claude',
    guardFolder: '/p/.claude/hooks/skillgate',
    ignoresCase: false,
    mayBypassPrompts: false,
    hasAskRules: () => false,
    turn: 'now',
    now: 0,
    uses: () => [],
    itemPasses: () => [],
    kindAt: (path) =>
      paths.includes(path) ? 'file' : paths.some((each) => each.startsWith(`${path}/`)) ? 'folder' : undefined,
    realPath: (path) => path,
    ...rest,
  };
}

export type Call = string | { tool: string; input: Record<string, unknown> };

export const toolCall = (call: Call) => (typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call);

export const write = (file_path: string) => ({ tool: 'Write', input: { file_path, content: 'changed\n' } });

export const decision = (gates: Gates, call: Call, where = situation()) =>
  decide(gates, toolCall(call), where)?.decision ?? 'pass';

let built: Promise<string> | undefined;

export function guardText() {
  return (built ??= buildGuardText());
}

export async function buildGuardText() {
  const folder = mkdtempSync(join(tmpdir(), 'skillgate-guard-'));
  try {
    await buildGuard(folder);
    return readFileSync(join(folder, 'guard.cjs'), 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The built guard in a project of its own, beside a home of its own. */
export async function installedGuard(gates: Gates | string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillgate-guard-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [project, home] = [join(root, 'project'), join(root, 'home')];
  const put = (path: string, text: string) => {
    const file = path.startsWith('~/') ? join(home, path.slice(2)) : join(project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  };
  const setGates = (each: Gates | string) =>
    put('.claude/hooks/skillgate/gates.json', typeof each === 'string' ? each : JSON.stringify(each));
  put('.claude/hooks/skillgate/guard.cjs', await guardText());
  setGates(gates);

  const run = (input: string) =>
    spawnSync(process.execPath, [join(project, '.claude/hooks/skillgate/guard.cjs')], {
      input,
      encoding: 'utf8',
      env: { HOME: home, USERPROFILE: home, CLAUDE_PROJECT_DIR: project },
    });
  const send = (fields: object) =>
    run(JSON.stringify({ session_id: 'one', prompt_id: 'first', permission_mode: 'default', cwd: project, ...fields }));
  const call = (made: Call, fields = {}) => {
    const { tool, input } = toolCall(made);
    return send({ hook_event_name: 'PreToolUse', tool_name: tool, tool_input: input, ...fields });
  };
  return {
    project,
    home,
    put,
    setGates,
    run,
    call,
    type: (command_name: string, command_args = '', fields = {}) =>
      send({ hook_event_name: 'UserPromptExpansion', command_name, command_args, ...fields }),
    decision(made: Call, fields = {}) {
      const { status, stdout, stderr } = call(made, fields);
      if (status !== 0) return `exit ${status}: ${stderr}`;
      return stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecision : 'pass';
    },
  };
}
