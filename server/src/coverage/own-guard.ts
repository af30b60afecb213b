import { parseGates, type Gates } from '../guard/gates';
import { GATES_FILE, GUARD_FILE, guardFolderIn } from '../guard/layout';
import { previewGuard, type Preview } from '../guard/preview';
import { holdsGuard } from '../guard/same-guard';
import { matcherSelects } from '../settings/matcher';
import { InputError } from '../text/input-error';
import { memoized, remembered } from '../text/memo';
import type { Related, SourceFile } from '../text/source-file';
import { jsonSpans } from '../settings/json-spans';
import { basename, dirname, isAbsolute, resolve } from '../workspace/paths';
import { readIfPossible } from '../workspace/workspace';
import { runsInBackground } from './consult';
import { settingsHooks, type Hook } from './hooks-in-force';
import { launchOf } from './launch';
import { entryOf, followsReply, stoppedBy, type Attempt } from './outcome';
import { launchLine } from './payload';
import type { Project } from './project';
import type { Verdict } from './verdict';

interface GatesFile {
  readonly gates: Gates;
  readonly previews: Map<string, Preview>;
  readonly locate: (preview: Preview) => Related;
}

const KEPT_PREVIEWS = 500;
const guards = new WeakMap<Hook, string | undefined>();

/** The path of the guard that this hook starts, if it is this release's. */
export const ownGuardOf = (hook: Hook, project: Project): string | undefined =>
  remembered(guards, hook, () => {
    const { command, args } = launchLine(hook, project);
    const [path = ''] = args ?? [];
    if (command !== 'node' || args?.length !== 1 || basename(path) !== GUARD_FILE || !isAbsolute(path))
      return undefined;
    const guard = resolve('/', path);
    return holdsGuard(readIfPossible(project.workspace, guard), project.guardText()) ? guard : undefined;
  });

/** Whether the hook starts a guard of another release, or one that somebody edited. */
export const startsOtherGuard = (hook: Hook, project: Project): boolean =>
  !ownGuardOf(hook, project) &&
  launchOf(hook, project).starts.some(({ script }) => script?.path.endsWith(`${guardFolderIn('')}/${GUARD_FILE}`));

/** The guard's own decision, made in process. Undefined where no gate concerns the call. */
export function ownGuardVerdict(guard: string, hook: Hook, attempt: Attempt): Verdict | undefined {
  const { workspace } = attempt.project;
  const entry = entryOf(hook);
  const verdict = (coverage: Verdict['coverage'], reason: string): Verdict => ({ coverage, reason, related: [entry] });
  if (!workspace.machine.findProgram('node')) {
    return hook.handler.onFailure === 'block'
      ? verdict(
          'blocked',
          'Node is not on PATH, so the guard cannot start and every call that it should see is blocked. Install Node.',
        )
      : verdict('none', 'Node is not on PATH, so the guard cannot start. Install Node, or add a permission rule.');
  }
  const file = readIfPossible(workspace, `${dirname(guard)}/${GATES_FILE}`);
  const gatesFile = file ? readGates(file) : 'it is missing';
  if (typeof gatesFile === 'string') {
    return verdict(
      'blocked',
      `The guard blocks every call, because it cannot use ${GATES_FILE}: ${gatesFile}. Mend or restore that file.`,
    );
  }

  const invoked = preview(gatesFile, attempt, true);
  if (invoked.decision === 'pass') return undefined;
  const { decision, gate } = seesInvocation(guard, attempt) ? invoked : preview(gatesFile, attempt, false);
  const related = [gatesFile.locate(invoked), entry];
  if (decision === 'pass') {
    const reason =
      'A gate holds it once this skill is invoked, but the guard is not registered to see that happen. Apply the hook fix again.';
    return { coverage: 'none', reason, related };
  }
  if (!gate?.releases?.length) return stoppedBy('A gate', decision, hook.scope, related, attempt);
  return {
    ...stoppedBy('A gate that only a person can release', 'deny', hook.scope, related, attempt),
    coverage: 'asked',
  };
}

/** A read-only gate, like `disallowed-tools`, lasts only for the turn that invokes the skill. */
function preview({ gates, previews }: GatesFile, attempt: Attempt, isInvoked: boolean): Preview {
  const { tool, command, skill } = attempt.call;
  const isLater = gates.readOnly !== undefined && followsReply(attempt);
  const call = { tool, command, skill: isInvoked ? skill : '' };
  if (previews.size > KEPT_PREVIEWS) previews.clear();
  return remembered(previews, JSON.stringify([call, isLater]), () =>
    previewGuard(isLater ? { ...gates, readOnly: [] } : gates, call),
  );
}

/** A gate that is scoped to a skill needs a handler for each way to invoke it. */
function seesInvocation(guard: string, { skill, project }: Attempt): boolean {
  const sees = (event: string, name: string): boolean =>
    settingsHooks(project).some(
      (hook) =>
        hook.event === event &&
        !hook.dropped &&
        !hook.handler.if &&
        !runsInBackground(hook) &&
        ownGuardOf(hook, project) === guard &&
        matcherSelects(hook.matcher, name) === 'yes',
    );
  const { userInvocable, modelInvocable } = skill.frontmatter;
  return (
    (!userInvocable || sees('UserPromptExpansion', skill.place.invocation)) &&
    (!modelInvocable || sees('PreToolUse', 'Skill'))
  );
}

const readGates = memoized((file: SourceFile): GatesFile | string => {
  try {
    const gates = parseGates(file.text);
    const spanOf = jsonSpans(file.text);
    const locate = ({ gate }: Preview): Related => {
      const span = gate ? spanOf(['gates', gates.gates.indexOf(gate), 'match']) : spanOf(['readOnly']);
      return { file, span, message: 'The gate stands here.' };
    };
    return { gates, previews: new Map(), locate };
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
});
