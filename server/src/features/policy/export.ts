import { rulesOf, type Policy, type PolicyRule } from '../../guard/policy';
import { shellQuote } from '../../shell/quote';
import { InputError } from '../../text/input-error';
import { quoted } from '../../text/wording';

const GUARDRAIL = 'vulnetix ai-firewall policy guardrail';
const NO_SKILL_TOOL = { name: 'no-skills', type: 'tool_deny', action: 'strip', pattern: 'Skill', priority: 100 };

/** The policy as commands of the Vulnetix AI Firewall gateway, for a POSIX shell. */
export function gatewayCommands(policy: Policy): string[] {
  return [...(policy.disableSkillTool ? [NO_SKILL_TOOL] : []), ...rulesOf(policy)].map((rule) => {
    assertExportable(rule);
    const { name, type, action, pattern, priority } = rule;
    const words = [name, '--rule-type', type, '--action', action, '--pattern', pattern, '--priority', String(priority)];
    return [GUARDRAIL, ...words.map(shellQuote)].join(' ');
  });
}

/** Quotes stop the shell, but neither a terminal nor the gateway's own reading of flags. */
export function assertExportable({ name, pattern }: Pick<PolicyRule, 'name' | 'pattern'>): void {
  if (name.startsWith('-')) throw new InputError(`The rule name ${quoted(name)} would be read as a flag. Rename it.`);
  if (/[\p{Cc}\p{Bidi_Control}]/u.test(name + pattern)) {
    throw new InputError(`Rule ${quoted(name)} holds a control character. Remove it.`);
  }
}
