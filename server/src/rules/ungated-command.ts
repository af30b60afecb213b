import type { Command } from '../skill/body/body';
import { commandProblem, nameOf, openCommands } from './open-commands';
import type { Rule } from './rule';

export const ungatedCommand: Rule = {
  name: 'ungated-command',
  severity: 'warning',
  doc: {
    summary: 'Nothing at all stands before a destructive command.',
    details:
      'With permission prompts bypassed, or the command pre-approved, it runs as soon as the model reaches the ' +
      'step. Generate a hook or add a permission rule. The finding is only information for a plain `git push`, ' +
      'and in a skill that only the user can invoke.',
    example: {
      '.claude/skills/teardown/SKILL.md': '---\ndescription: Remove the stack\n---\nRun `terraform destroy`.\n',
    },
  },
  checkSkill: (skill, project) =>
    openCommands(skill, project, ({ loadTime, checkpoint }) => !loadTime && !checkpoint).map((open) => {
      const { command, verdict } = open;
      const stops = verdict.coverage === 'unknown' ? 'is known to stop' : 'stops';
      const fault = `Nothing ${stops} ${nameOf(command)}. ${command.danger.loses}`;
      const isMild = isPlainPush(command) || !skill.frontmatter.modelInvocable;
      return {
        ...commandProblem(skill, open, fault, 'Add a hook that asks first.'),
        severity: isMild ? 'information' : 'warning',
      };
    }),
};

const isPlainPush = ({ danger }: Command): boolean => danger.label === 'git push';
