import { isAtLeast } from '../config/severity';
import { diagnosticOf } from './formats/diagnostic';
import { findingsText } from './formats/findings-text';
import { targetsOf, withService } from './session';
import { EXIT, oneOf, parseFlags, type Subcommand } from './subcommand';
import { print, printJson } from './terminal';

export const check: Subcommand = {
  help: `skillgate check [PATH…]

Checks the skills, command files and settings at or under PATH (default: the current folder).
Exits 0 if clean, 1 on findings, 2 if it could not run.

  --format text|json             how to print the findings (default: text)
  --fail-on error|warning|never  the mildest finding that exits 1 (default: warning)`,

  run(args) {
    const { values, positionals } = parseFlags(args, {
      format: { type: 'string', default: 'text' },
      'fail-on': { type: 'string', default: 'warning' },
    });
    const format = oneOf('format', values.format, ['text', 'json']);
    const failOn = oneOf('fail-on', values['fail-on'], ['error', 'warning', 'never']);
    return withService(values, async (service) => {
      const scan = service.scan(targetsOf(positionals));
      const findings = await service.settled(() => service.check(scan));
      if (format === 'json') printJson({ diagnostics: findings.map(diagnosticOf) });
      else print(findingsText(findings, scan.skills.length));
      const fails = failOn !== 'never' && findings.some(({ severity }) => isAtLeast(severity, failOn));
      return fails ? EXIT.findings : EXIT.clean;
    });
  },
};
