import { judge } from '../coverage/judge';
import type { Project } from '../coverage/project';
import { isCovered, type Verdict } from '../coverage/verdict';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';
import type { Related } from '../text/source-file';
import { basename } from '../workspace/paths';
import { quoted } from '../text/wording';
import type { Problem } from './rule';

/** A destructive command that the runtime is not known to stop. */
export interface OpenCommand {
  readonly command: Command;
  readonly verdict: Verdict;
}

export function openCommands(skill: Skill, project: Project, isWanted: (command: Command) => boolean): OpenCommand[] {
  return skill.commands
    .filter(isWanted)
    .map((command) => ({ command, verdict: judge(command, skill, project) }))
    .filter(({ verdict }) => !isCovered(verdict));
}

/** The command as a message names it. */
export function nameOf({ danger, inner }: Command): string {
  return inner ? `${quoted(danger.label)} (through ${basename(inner.file.path)})` : quoted(danger.label);
}

/** `fault` and `advice` are sentences. Where a hook or a rule has a part in it, the verdict gives the advice. */
export function commandProblem(skill: Skill, open: OpenCommand, fault: string, advice: string): Problem {
  const { command, verdict } = open;
  const { span, checkpoint, inner, danger } = command;
  const related: Related[] = [
    ...(checkpoint ? [{ file: skill.file, span: checkpoint.span, message: 'The checkpoint.' }] : []),
    ...(inner ? [{ ...inner, message: 'The destructive command.' }] : []),
    ...verdict.related,
  ];
  const isExplained = verdict.coverage === 'unknown' || verdict.related.length > 0;
  return {
    file: skill.file,
    span,
    message: `${fault} ${isExplained ? verdict.reason : advice}`,
    related,
    repeatKey: JSON.stringify([danger.target, verdict.coverage, checkpoint?.span.start]),
  };
}
