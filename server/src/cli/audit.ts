import type { SkillAudit } from '../features/audit';
import type { Scan } from '../service/scan';
import type { Service } from '../service/service';
import { messageOf } from '../text/input-error';
import { auditHtml } from './formats/audit/html';
import { auditJson } from './formats/audit/json';
import { auditMarkdown } from './formats/audit/markdown';
import { reportOf, type NotChecked, type Report } from './formats/audit/report';
import { auditText } from './formats/audit/text';
import { printJson } from './formats/json';
import { shownPath, targetsOf, withService } from './session';
import { EXIT, oneOf, parseFlags, type Subcommand } from './subcommand';
import { inert, print } from './terminal';

export const audit: Subcommand = {
  help: `skillgate audit [PATH…]

Lists the skills at or under PATH (default: the current folder) by their weakest layer, with each
destructive command and what stands before it. It exits 0 whatever it finds; \`check\` is for CI.

  --format text|json|markdown|html  html is one page that needs no other file (default: text)
  --personal                        also your own skills, from ~/.claude
  --all                             text: shorten nothing in a long audit`,

  run(args) {
    const { values, positionals } = parseFlags(args, {
      format: { type: 'string', default: 'text' },
      personal: { type: 'boolean' },
      all: { type: 'boolean' },
    });
    const format = oneOf('format', values.format, ['text', 'json', 'markdown', 'html']);
    return withService(values, async (service) => {
      const scan = service.scan([...targetsOf(positionals), ...(values.personal ? personalFolders(service) : [])]);
      const { audits, notChecked } = await service.settled(() => auditAll(service, scan));
      const report = (): Report => reportOf(audits, notChecked);
      if (format === 'json') printJson(auditJson(audits, notChecked));
      else if (format === 'text') print(auditText(report(), values.all ?? false));
      else print(inert((format === 'html' ? auditHtml : auditMarkdown)(report())));
      return EXIT.clean;
    });
  },
};

function personalFolders(service: Service): string[] {
  const { workspace } = service.files.saved();
  const folders = ['skills', 'commands'].map((name) => `${workspace.machine.configFolder}/${name}`);
  return folders.filter((folder) => workspace.stat(folder));
}

function auditAll(
  service: Service,
  { skills, owners, skipped }: Scan,
): { audits: SkillAudit[]; notChecked: NotChecked[] } {
  const failures = new Map(skipped);
  for (const { root } of owners) {
    const [fault] = service.files.saved().configuration(root).faults;
    if (fault) failures.set(fault.file.path, `${fault.message} The defaults were used, with no policy.`);
  }
  const audits = skills.flatMap((path) => {
    try {
      const result = service.audit(path);
      if (!result) failures.set(path, 'It vanished during the audit.');
      return result ?? [];
    } catch (error) {
      failures.set(path, messageOf(error));
      return [];
    }
  });
  return { audits, notChecked: Array.from(failures, ([path, reason]) => ({ file: shownPath(path), reason })) };
}
