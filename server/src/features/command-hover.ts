import { judge } from '../coverage/judge';
import type { Project } from '../coverage/project';
import type { Coverage } from '../coverage/verdict';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';
import { markdownCode, markdownText } from '../text/markdown-text';
import { touches } from '../text/span';
import { basename } from '../workspace/paths';
import type { Hover } from './hover';

const HEADLINES: Record<Coverage, string> = {
  blocked: 'Blocked',
  asked: 'Claude Code asks first',
  none: 'Not covered',
  unknown: 'Coverage unknown',
};

/** What the destructive command at this offset destroys, and what protects it. */
export function commandHoverAt(skill: Skill, project: Project, offset: number): Hover | undefined {
  const commands = skill.commands.filter(({ span }) => touches(span, offset));
  const [first] = commands;
  if (!first) return undefined;
  const cards = new Set(commands.map((command) => card(command, skill, project)));
  return { span: first.span, markdown: [...cards].join('\n\n---\n\n') };
}

function card(command: Command, skill: Skill, project: Project): string {
  const { danger, inner, checkpoint } = command;
  const { coverage, reason } = judge(command, skill, project);
  const place = inner && `${basename(inner.file.path)}:${inner.file.lineNumberAt(inner.span.start)}`;
  const line = checkpoint && skill.file.lineNumberAt(checkpoint.span.start);
  return [
    `${markdownCode(danger.label)} (${danger.kind})${place ? ` at ${markdownCode(place)}` : ''}: ${sentences(danger.loses)}`,
    `**${HEADLINES[coverage]}.** ${sentences(reason)}`,
    ...(checkpoint ? [`The ${checkpoint.layer} on line ${line} asks for a go-ahead, but the model can skip it.`] : []),
  ].join('\n\n');
}

/** Messages put code in backticks. Nothing else in them is markup. */
function sentences(message: string): string {
  return message
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? markdownCode(part) : markdownText(part)))
    .join('');
}
