import { maskMarkdown } from '../shell/markdown';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';
import type { Attempt } from './outcome';
import type { Project } from './project';

const MASKED_CHARACTER = /[\ue020-\ue07e]/g;
const CMDLET = /^[A-Z]\w+-[A-Z]/i;

/** Each way to send the command: its statement first, then its whole code block. */
export function attemptsAt(command: Command, skill: Skill, project: Project): Attempt[] {
  const event = command.loadTime ? 'PreSkillShellCommand' : 'PreToolUse';
  // A statement whose program is a variable runs nothing without the lines that set it.
  const calls = /^"?\$\S/.test(command.text) ? command.calls.slice(-1) : command.calls;
  const texts = command.loadTime ? calls : calls.map(withoutPlaceholders);
  // Outside Windows the PowerShell tool is opt-in, so the agent may well send the same words to Bash.
  const mayUseBash =
    command.tool === 'PowerShell' && project.workspace.machine.platform !== 'win32' && !CMDLET.test(command.text);
  return [command.tool, ...(mayUseBash ? ['Bash'] : [])].flatMap((tool) =>
    texts.map((text) => ({
      call: { event, tool, command: text, skill: skill.place.invocation },
      command,
      skill,
      project,
    })),
  );
}

/** The agent fills in `<branch>`, which a shell would take for two redirects. */
const withoutPlaceholders = (text: string): string => maskMarkdown(text).replace(MASKED_CHARACTER, '').trim();
