import type { Gates } from './gates';
import { policyOutcome } from './policy';
import type { PolicyRecord } from './policy-log';
import { passSkillOf, releasesIn, releasingSkills, watchedSkills } from './releases';
import { SELF_RELEASE } from './self-defence';
import type { ItemPass, Situation, SkillUse, Stop } from './situation';

export interface SkillCall {
  readonly name: string;
  readonly args: string;
  readonly typed: boolean;
}

/** What an invocation of a skill leads to: a refusal, or things to remember. */
export interface SkillOutcome {
  readonly stop?: Stop;
  readonly use?: SkillUse;
  readonly itemPass?: ItemPass;
  readonly violation?: Pick<PolicyRecord, 'skill' | 'typed' | 'action' | 'rule'>;
}

export function decideSkill(gates: Gates, { name, args, typed }: SkillCall, situation: Situation): SkillOutcome {
  const skill = (!typed && gates.aliases && Object.hasOwn(gates.aliases, name) && gates.aliases[name]) || name;
  if (!typed && releasingSkills(gates).includes(skill)) return { stop: SELF_RELEASE };
  if (!typed && gates.policy?.disableSkillTool) return refusal('The skill policy has removed the Skill tool.');

  const outcome = gates.policy && policyOutcome(gates.policy, skill);
  const violation =
    outcome && outcome.action !== 'allow'
      ? { skill, typed, action: outcome.action, rule: outcome.rule.name }
      : undefined;
  if (violation?.action === 'block') {
    const why = outcome?.rule?.type === 'skill_allow' ? 'no allow rule lists it' : `rule "${violation.rule}"`;
    return { ...refusal(`The skill policy blocks /${skill}: ${why}.`), violation };
  }
  if (!watchedSkills(gates).includes(skill)) return { violation };
  const use = { skill, typed, turn: situation.turn };
  return { violation, ...(skill === passSkillOf(gates) && typed ? pass(gates, args, use, situation) : { use }) };
}

/** Only the first line counts: the rest of the message may be pasted text. */
function pass(gates: Gates, args: string, use: SkillUse, { project, now }: Situation): SkillOutcome {
  const [step = '', ...words] = (args.split('\n', 1)[0] ?? '').trim().split(/\s+/);
  const isKnown = releasesIn(gates).some((release) => 'step' in release && release.step === step);
  // Another guard, the user's own or a plugin's, may know the step.
  if (!isKnown) return {};
  return words.length ? { itemPass: { project, step, item: words.join(' '), at: now } } : { use: { ...use, step } };
}

const refusal = (reason: string): SkillOutcome => ({ stop: { decision: 'deny', reason } });
