import { policyOutcome, type Policy, type PolicyRule } from '../guard/policy';
import { quoted } from '../text/wording';
import type { Rule } from './rule';

export const skillPolicy: Rule = {
  name: 'skill-policy',
  severity: 'error',
  doc: {
    summary: "The skill's name falls under a rule of the skill policy.",
    details:
      'The policy is `policy` in `skillgate.json`. The name is what follows the slash: the folder, or `plugin:folder`. ' +
      'The finding is only information where the rule flags. Claude Code enforces the policy once you have run ' +
      '`skillgate policy apply`.',
    example: {
      '.claude/skills/wipe-db/SKILL.md': '---\ndescription: Empty the database\n---\nEmpty it.\n',
      'skillgate.json':
        '{ "policy": { "rules": [{ "name": "no-wipe", "type": "skill_deny", "pattern": "wipe*", "action": "block" }] } }\n',
    },
  },
  checkSkill({ file, place }, { config }) {
    const violation = violationOf(config.policy, place.invocation);
    if (!violation) return [];
    const advice = violation.rule.type === 'skill_allow' ? 'add an allow rule' : 'change the rule';
    const message = `${violation.message} Remove the skill, or ${advice} in skillgate.json.`;
    return [{ file, span: file.lineSpan(1), message, severity: violation.action === 'flag' ? 'information' : 'error' }];
  },
};

export interface Violation {
  readonly action: 'flag' | 'block';
  readonly rule: PolicyRule;
  /** One sentence. */
  readonly message: string;
}

export function violationOf(policy: Policy, skillName: string): Violation | undefined {
  const outcome = policyOutcome(policy, skillName);
  if (outcome.action === 'allow') return undefined;
  const { action, rule } = outcome;
  const why =
    rule.type === 'skill_allow'
      ? 'no allow rule lists it'
      : `it matches ${quoted(rule.pattern)} of rule ${quoted(rule.name)}`;
  return { action, rule, message: `The skill policy ${action}s ${quoted(`/${skillName}`)}: ${why}.` };
}
