import { parseGates, type Gates } from '../guard/gates';
import { GATES_FILE, GUARD_FILE } from '../guard/layout';
import { previewGuard } from '../guard/preview';
import { InputError } from '../text/input-error';
import { memoized } from '../text/memo';
import type { SourceFile } from '../text/source-file';
import { basename, dirname, isAbsolute } from '../workspace/paths';
import { readIfPossible } from '../workspace/workspace';
import type { Hook } from './hooks-in-force';
import { launchLine, type ToolCall } from './payload';
import type { Project } from './project';
import type { Verdict } from './verdict';

/** The path of the guard that this hook starts, if it is byte for byte this release's. */
export function ownGuardOf(hook: Hook, project: Project): string | undefined {
  const { command, args } = launchLine(hook, project);
  const [path = ''] = args ?? [];
  if (command !== 'node' || args?.length !== 1 || basename(path) !== GUARD_FILE || !isAbsolute(path)) return undefined;
  return readIfPossible(project.workspace, path)?.text === project.guardText() ? path : undefined;
}

export function ownGuardVerdict(guard: string, hook: Hook, call: ToolCall, project: Project): Verdict | undefined {
  const file = readIfPossible(project.workspace, `${dirname(guard)}/${GATES_FILE}`);
  const gates = file ? gatesIn(file) : 'it is missing';
  const related = [{ ...hook.locate(hook.path), message: 'The guard is registered here.' }];
  if (typeof gates === 'string') {
    return { coverage: 'blocked', reason: `The guard blocks every command: ${GATES_FILE}: ${gates}.`, related };
  }
  const { decision, gate } = previewGuard(gates, call);
  if (decision === 'pass') return undefined;
  const coverage = decision === 'ask' || gate?.releases?.length ? 'asked' : 'blocked';
  return { coverage, reason: "A gate holds it when Claude Code is started at the project's root.", related };
}

const gatesIn = memoized((file: SourceFile): Gates | string => {
  try {
    return parseGates(file.text);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
});
