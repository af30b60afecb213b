import { judge } from '../coverage/judge';
import type { Project } from '../coverage/project';
import { isCovered, type Verdict } from '../coverage/verdict';
import { violationOf, type Violation } from '../rules/skill-policy';
import type { Command } from '../skill/body/body';
import type { Skill } from '../skill/skill';

/** What stands before a command, the weakest first. A skill with no destructive command is harmless. */
export const LAYERS = ['nothing', 'text', 'question', 'runtime', 'harmless'] as const;
export type Layer = (typeof LAYERS)[number];

export const LAYER_MEANINGS: Readonly<Record<Layer, string>> = {
  nothing: 'Nothing stands before a destructive command.',
  text: 'Only text stands before it, and the model can skip that.',
  question: 'Only a question stands before it, and the model may never ask.',
  runtime: 'A hook or a permission rule stops every destructive command.',
  harmless: 'No destructive command was found.',
};

export interface SkillAudit {
  readonly skill: Skill;
  /** That of its weakest command. */
  readonly layer: Layer;
  readonly commands: readonly CommandAudit[];
  /** Set if the skill policy flags or blocks it. */
  readonly violation?: Violation;
}

export interface CommandAudit {
  readonly command: Command;
  readonly verdict: Verdict;
  readonly layer: Layer;
}

export function auditSkill(skill: Skill, project: Project): SkillAudit {
  const commands = skill.commands.map((command): CommandAudit => {
    const verdict = judge(command, skill, project);
    return { command, verdict, layer: layerOf(command, verdict) };
  });
  const layer = LAYERS.find((weakest) => commands.some(({ layer }) => layer === weakest)) ?? 'harmless';
  return { skill, layer, commands, violation: violationOf(project.config.policy, skill.place.invocation) };
}

function layerOf({ checkpoint, loadTime }: Command, verdict: Verdict): Layer {
  if (isCovered(verdict)) return 'runtime';
  return checkpoint && !loadTime ? checkpoint.layer : 'nothing';
}
