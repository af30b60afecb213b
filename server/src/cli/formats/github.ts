import type { Severity } from '../../config/severity';
import { inert } from '../terminal';
import type { Diagnostic } from './diagnostic';

const COMMANDS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  information: 'notice',
  hint: 'notice',
};

/** A GitHub Actions workflow command, which is always one line. */
export function annotationOf({
  file,
  line,
  column,
  endLine,
  endColumn,
  rule,
  severity,
  message,
  related,
}: Diagnostic): string {
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title: `skillgate ${rule}` }).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const text = [message, ...related.map((other) => `${other.file}:${other.line} ${other.message}`)].join('\n');
  return inert(`::${COMMANDS[severity]} ${properties.join(',')}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`);
}
