import type { SkillAudit } from '../../../features/audit';
import { shownPath } from '../../session';
import type { NotChecked } from './report';

export const auditJson = (audits: readonly SkillAudit[], notChecked: readonly NotChecked[]): object => ({
  skills: audits.map(skillJson),
  notChecked,
});

function skillJson({ skill, layer, commands, violation }: SkillAudit): object {
  const { file, place, frontmatter } = skill;
  return {
    file: shownPath(file.path),
    name: place.name,
    modelInvocable: frontmatter.modelInvocable,
    layer,
    policy: violation ? { action: violation.action, rule: violation.rule.name, reason: violation.message } : null,
    commands: commands.map(({ command, verdict, layer }) => ({
      line: file.lineNumberAt(command.span.start),
      text: command.text,
      kind: command.danger.kind,
      checkpoint: command.checkpoint ? file.lineNumberAt(command.checkpoint.span.start) : null,
      coverage: verdict.coverage,
      reason: verdict.reason,
      layer,
    })),
  };
}
