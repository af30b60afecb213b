import type { Project } from '../coverage/project';
import { isCovered } from '../coverage/verdict';
import type { Skill } from '../skill/skill';
import type { Span } from '../text/span';
import { listed } from '../text/wording';
import { auditSkill, type CommandAudit } from './audit';
import { stepGateAt } from '../fixes/gates/step-gate-at';

export interface Lens {
  readonly span: Span;
  readonly title: string;
}

const NAMED_COMMANDS = 2;

/** For each checkpoint, whether the runtime enforces it. */
export function lensesOf(skill: Skill, project: Project): Lens[] {
  const { commands } = auditSkill(skill, project);
  return skill.checkpoints().map((checkpoint) => {
    const { span } = checkpoint;
    const behind = commands.filter(({ command }) => command.checkpoint?.span.start === span.start);
    if (behind.length) return { span, title: enforcement(behind) };
    const step = stepGateAt(skill, project, checkpoint);
    return { span, title: step ? `Enforced: held until you type /${step}` : 'Not enforced: the model can skip this' };
  });
}

function enforcement(commands: readonly CommandAudit[]): string {
  const open = commands.filter(({ verdict }) => !isCovered(verdict));
  const unstopped = open.filter(({ verdict }) => verdict.coverage === 'none');
  if (unstopped.length) return `Not enforced: nothing stops ${named(unstopped)}`;
  if (open.length) return `Not known to be enforced: ${named(open)} may run`;
  const asked = commands.filter(({ verdict }) => verdict.coverage === 'asked');
  return `Enforced: Claude Code ${asked.length ? `asks before ${named(asked)}` : `blocks ${named(commands)}`}`;
}

function named(commands: readonly CommandAudit[]): string {
  const labels = [...new Set(commands.map(({ command }) => command.danger.label))];
  const rest = labels.length - NAMED_COMMANDS;
  return listed(rest > 1 ? [...labels.slice(0, NAMED_COMMANDS), `${rest} more`] : labels);
}
