import { unreadableSettings } from '../settings/unreadable';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';
import { InputError } from '../text/input-error';
import { memoized } from '../text/memo';
import { quoted } from '../text/wording';
import { attemptsAt } from './attempts';
import { consult } from './consult';
import { hookVerdict, isAwaited, missedHookVerdict } from './hook-verdict';
import { hooksAround, settingsOf, switchedOnBy, type Hook } from './hooks-in-force';
import { launchOf } from './launch';
import { entryOf, strongest, weakest, type Attempt } from './outcome';
import { ownGuardOf } from './own-guard';
import type { Project } from './project';
import { ruleVerdicts } from './rule-verdicts';
import { isCovered, type Verdict } from './verdict';

const NOTHING: Verdict = { coverage: 'none', reason: 'No hook or permission rule stops it.', related: [] };

/**
 * What happens when the skill has been invoked and the agent runs this command, with permission prompts bypassed.
 * The verdict itself is not kept, since a simulation may end at any time; all that it rests on is.
 */
export function judge(command: Command, skill: Skill, project: Project): Verdict {
  const verdict = judgeByWhatWasRead(command, skill, project);
  const [unread] = isCovered(verdict) ? unreadSettingsOf(project) : [];
  if (!unread) return verdict;
  return { coverage: 'unknown', reason: `${unread.message} That file may switch the gate off.`, related: [unread] };
}

const unreadSettingsOf = memoized(({ workspace, owner }: Project) => unreadableSettings(workspace, owner));

function judgeByWhatWasRead(command: Command, skill: Skill, project: Project): Verdict {
  const switchedOff = command.loadTime && switchedOnBy(settingsOf(project), 'disableSkillShellExecution');
  if (switchedOff) {
    return {
      coverage: 'blocked',
      reason: '`disableSkillShellExecution` keeps every `!` command from running.',
      related: [switchedOff],
    };
  }
  const attempts = attemptsAt(command, skill, project);
  const verdicts = attempts.map(judgeAttempt);
  const verdict = weakest(verdicts) ?? NOTHING;
  const [first] = verdicts;
  if (!first || !isCovered(first) || isCovered(verdict)) return verdict;
  const tool = attempts[verdicts.indexOf(verdict)]?.call.tool;
  const how = tool === command.tool ? 'with its whole code block' : `through ${tool}`;
  const reason = `It is stopped as it stands, but not when the agent sends it ${how}. ${verdict.reason}`;
  return { ...verdict, reason, related: verdict.related.length ? verdict.related : first.related };
}

export function judgeAttempt(attempt: Attempt): Verdict {
  try {
    const verdict = strongestStop(attempt);
    return verdict.coverage === 'asked' ? (answeredByHook(attempt) ?? verdict) : verdict;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { coverage: 'unknown', reason: error.message, related: [] };
  }
}

/** Cheapest first: a foreign hook is consulted only while it could still change the verdict. */
function strongestStop(attempt: Attempt): Verdict {
  const { skill, project } = attempt;
  const hooks = hooksAround(skill, project);
  const awaited = hooks.filter((hook) => isAwaited(hook, attempt));
  const foreign = awaited.filter((hook) => !ownGuardOf(hook, project));
  const byRules = rulesAfterRewrite(foreign, attempt);
  const byHooks: Verdict[] = [];
  for (const hook of [...awaited.filter((own) => !foreign.includes(own)), ...foreign]) {
    if ([...byRules, ...byHooks].some(({ coverage }) => coverage === 'blocked')) break;
    const verdict = hookVerdict(hook, attempt);
    if (verdict) byHooks.push(verdict);
  }
  const found = strongest([...byRules, ...byHooks]);
  if (found && found.coverage !== 'none') return found;
  const missed = hooks
    .filter((hook) => !awaited.includes(hook))
    .flatMap((hook) => missedHookVerdict(hook, attempt) ?? []);
  return missed[0] ?? found ?? NOTHING;
}

/** Permission rules see the command only after hooks have rewritten it. */
function rulesAfterRewrite(hooks: readonly Hook[], attempt: Attempt): Verdict[] {
  const { call, project } = attempt;
  const verdicts = ruleVerdicts(attempt);
  if (!verdicts.some(isCovered)) return verdicts;
  for (const hook of hooks.filter((candidate) => launchOf(candidate, project).code.includes('updatedInput'))) {
    const { decision, rewritten } = consult(hook, call, project);
    const { name } = launchOf(hook, project);
    const related = [entryOf(hook), ...(strongest(verdicts)?.related ?? [])];
    if (decision === 'unknown') {
      const reason = `${name} may rewrite the command before the permission rule sees it. Run \`skillgate prove\` to settle it, or add a gate.`;
      return [{ coverage: 'unknown', reason, related }];
    }
    if (rewritten === undefined || ruleVerdicts({ ...attempt, call: { ...call, command: rewritten } }).some(isCovered))
      continue;
    const reason = `${name} rewrites it to ${quoted(rewritten)}, which the permission rule does not match. Widen the rule, or add a gate.`;
    return [{ coverage: 'none', reason, related }];
  }
  return verdicts;
}

/** A PermissionRequest hook can answer the prompt in the user's place. */
function answeredByHook(attempt: Attempt): Verdict | undefined {
  const { skill, project } = attempt;
  const request: Attempt = { ...attempt, call: { ...attempt.call, event: 'PermissionRequest' } };
  const hook = hooksAround(skill, project).find(
    (candidate) =>
      isAwaited(candidate, request) &&
      /\ballow\b/.test(launchOf(candidate, project).code) &&
      ['allow', 'unknown'].includes(consult(candidate, request.call, project).decision),
  );
  const reason =
    "It needs approval, but a PermissionRequest hook may give that in the user's place. Deny the command, or narrow that hook.";
  return hook && { coverage: 'unknown', reason, related: [entryOf(hook)] };
}
