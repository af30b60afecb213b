import { spanAt, textOf } from '../../text/span';
import type { Field, ToolEntry } from './frontmatter';
import { refuseOver } from './limits';

/** How far behind one entry the next may stand and still get a span of its own. */
const REACH = 500;

/** The entries of `allowed-tools` or `disallowed-tools`, each with the place where it is written. */
export function toolEntries(
  text: string,
  { value, valueSpan, literal }: Pick<Field, 'value' | 'valueSpan' | 'literal'>,
): ToolEntry[] {
  const written = textOf(text, valueSpan);
  const source = literal ? written : written.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
  let from = 0;
  const entries = splitTools(value);
  refuseOver(entries.length, 'entries in a tool list');
  return entries.map((entry) => {
    const at = source.slice(from, from + entry.length + REACH).indexOf(entry);
    if (at < 0) return { text: entry, span: valueSpan };
    const span = spanAt(valueSpan.start + from + at, entry.length);
    from += at + entry.length;
    return { text: entry, span };
  });
}

/** Spaces and commas split, in list items too, except between a `(` and the next `)`. */
export function splitTools(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value])
    .flatMap((item) => (typeof item === 'string' ? (item.match(/(?:[^ ,(]+|\([^)]*\)?)+/g) ?? []) : []))
    .map((entry) => entry.trim())
    .filter(Boolean);
}
