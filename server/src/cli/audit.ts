import type { SkillAudit } from '../features/audit';
import { shownPath, targetsOf, withService } from './session';
import { EXIT, oneOf, parseFlags, type Subcommand } from './subcommand';
import { printJson } from './terminal';

export const audit: Subcommand = {
  help: `skillgate audit [PATH…]

Lists every skill at or under PATH with its destructive commands and what stands before each.

  --format json`,

  run(args) {
    const { values, positionals } = parseFlags(args, { format: { type: 'string', default: 'json' } });
    oneOf('format', values.format, ['json']);
    return withService(values, async (service) => {
      const { skills } = service.scan(targetsOf(positionals));
      const audits = await service.settled(() => skills.flatMap((path) => service.audit(path) ?? []));
      printJson({ skills: audits.map(auditJson) });
      return EXIT.clean;
    });
  },
};

function auditJson({ skill, layer, commands }: SkillAudit): object {
  const { file, place, frontmatter } = skill;
  return {
    file: shownPath(file.path),
    name: place.name,
    modelInvocable: frontmatter.modelInvocable,
    layer,
    commands: commands.map(({ command, verdict }) => ({
      line: file.lineNumberAt(command.span.start),
      text: command.text,
      kind: command.danger.kind,
      checkpoint: command.checkpoint ? file.lineNumberAt(command.checkpoint.span.start) : null,
      coverage: verdict.coverage,
      reason: verdict.reason,
    })),
  };
}
