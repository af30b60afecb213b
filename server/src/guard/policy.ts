import { matchesGlob } from './glob';

/** Which skills may run. `skillgate.json` states it, and `gates.json` carries a copy for the guard. */
export interface Policy {
  readonly rules: readonly PolicyRule[];
  /** Adds rules that flag `*deploy*` and `*shell*`. */
  readonly baseline: boolean;
  readonly disableSkillTool: boolean;
}

export interface PolicyRule {
  readonly name: string;
  readonly type: 'skill_deny' | 'skill_allow';
  readonly pattern: string;
  readonly action: 'flag' | 'block';
  /** The lowest number is tried first. */
  readonly priority: number;
}

export type PolicyOutcome =
  | { readonly action: 'allow'; readonly rule?: PolicyRule }
  /** A `skill_allow` rule here means that the skill is on no allow rule's list. */
  | { readonly action: 'flag' | 'block'; readonly rule: PolicyRule };

const BASELINE_RULES: readonly PolicyRule[] = [
  { name: 'agent-deploy-skill', type: 'skill_deny', pattern: '*deploy*', action: 'flag', priority: 103 },
  { name: 'agent-shell-skill', type: 'skill_deny', pattern: '*shell*', action: 'flag', priority: 104 },
];

/** The rules in the order in which they are tried, the baseline's included. */
export function rulesOf(policy: Policy): PolicyRule[] {
  return [...policy.rules, ...(policy.baseline ? BASELINE_RULES : [])].sort((a, b) => a.priority - b.priority);
}

/** The first rule that allows or blocks decides. A flag never hides a later block. */
export function policyOutcome(policy: Policy, skillName: string): PolicyOutcome {
  const rules = rulesOf(policy);
  const matching = rules.filter(({ pattern }) => matchesGlob(skillName, pattern, true));
  const allowedAt = matching.findIndex(isAllowRule);
  const broken = allowedAt >= 0 ? matching.slice(0, allowedAt) : [...matching, ...rules.filter(isAllowRule)];
  const rule = broken.find(({ action }) => action === 'block') ?? broken[0];
  return rule ? { action: rule.action, rule } : { action: 'allow', rule: matching[allowedAt] };
}

const isAllowRule = (rule: PolicyRule): boolean => rule.type === 'skill_allow';
