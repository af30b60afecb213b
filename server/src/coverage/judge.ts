import { matcherSelects } from '../settings/matcher';
import { ruleMatches } from '../settings/rule-match';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';
import { quoted } from '../text/wording';
import { settingsHooks, settingsOf, skillHooks } from './hooks-in-force';
import { ownGuardOf, ownGuardVerdict } from './own-guard';
import type { ToolCall } from './payload';
import type { Project } from './project';
import type { Verdict } from './verdict';

const WEAKEST_FIRST = ['none', 'unknown', 'asked', 'blocked'];
const NOTHING: Verdict = { coverage: 'none', reason: 'No hook or permission rule stops it.', related: [] };
const strength = ({ coverage }: Verdict): number => WEAKEST_FIRST.indexOf(coverage);

/** What happens when the skill has been invoked and the agent runs this command, with permission prompts bypassed. */
export function judge(command: Command, skill: Skill, project: Project): Verdict {
  const event = command.loadTime ? 'PreSkillShellCommand' : 'PreToolUse';
  const verdicts = command.calls.map((text) =>
    judgeCall({ event, tool: command.tool, command: text, skill: skill.place.invocation }, skill, project),
  );
  return verdicts.toSorted((a, b) => strength(a) - strength(b))[0] ?? NOTHING;
}

function judgeCall(call: ToolCall, skill: Skill, project: Project): Verdict {
  const byRules = settingsOf(project)
    .filter(({ voidedBy, scope }) => !voidedBy && scope !== 'plugin')
    .flatMap(({ rules, file, spanOf }) =>
      rules
        .filter(({ list, text }) => list !== 'allow' && ruleMatches(text, call) === 'yes')
        .map(({ list, text, path }): Verdict => {
          const related = [{ file, span: spanOf(path), message: 'The rule.' }];
          const reason = `The ${list} rule ${quoted(text)} stops it.`;
          return { coverage: list === 'deny' ? 'blocked' : 'asked', reason, related };
        }),
    );
  const byHooks = [...settingsHooks(project), ...skillHooks(skill, project)]
    .filter((hook) => !hook.dropped && hook.event === call.event && matcherSelects(hook.matcher, call.tool) !== 'no')
    .flatMap((hook): Verdict | Verdict[] => {
      const guard = ownGuardOf(hook, project);
      if (guard) return ownGuardVerdict(guard, hook, call, project) ?? [];
      const related = [{ ...hook.locate(hook.path), message: 'The hook.' }];
      return { coverage: 'unknown', reason: 'A hook sees it, and may or may not stop it.', related };
    });
  return [...byRules, ...byHooks].toSorted((a, b) => strength(b) - strength(a))[0] ?? NOTHING;
}
