import type { Span } from '../../text/span';
import type { Field } from './frontmatter';
import { refuseOver } from './limits';

export type WrittenField = Omit<Field, 'value' | 'literal'>;

/** The top-level keys, found by their lines alone, so that a broken block has them too. */
export function writtenFields(text: string, content: Span, literals?: ReadonlySet<string>): WrittenField[] {
  const block = text.slice(content.start, content.end);
  const indent = /^( *)[^\s#]/m.exec(block)?.[1] ?? '';
  const keys = Array.from(block.matchAll(/^( *)("[^"\n]*"|'[^'\n]*'|[^\s"'#:[\]{}-][^\n:]*):(?=[ \t]|$)/gm)).filter(
    ([, spaces = '']) => spaces.length <= indent.length,
  );
  refuseOver(keys.length, 'keys');
  return keys.map((match, index) => {
    const [head, spaces = '', written = ''] = match;
    const start = content.start + match.index;
    const rest = withoutTail(block.slice(match.index + head.length, keys[index + 1]?.index));
    const key = written.trimEnd().replace(/^(["'])(.*)\1$/, '$2');
    const restStart = start + head.length;
    const value = valueIn(rest, literals?.has(key) ?? false);
    const lineEnd = text.indexOf('\n', restStart + rest.length);
    return {
      key,
      keySpan: { start: start + spaces.length, end: start + spaces.length + written.trimEnd().length },
      valueSpan: { start: restStart + value.start, end: restStart + value.end },
      span: { start, end: Math.min(lineEnd < 0 ? text.length : lineEnd + 1, content.end) },
    };
  });
}

/** Blank lines and unindented comments after a value belong to no field. */
function withoutTail(rest: string): string {
  const lines = rest.split('\n');
  while (lines.length > 1 && /^(?:#|\s*$)/.test(lines.at(-1) ?? '')) lines.pop();
  return lines.join('\n');
}

function valueIn(rest: string, isLiteral: boolean): Span {
  const value = rest.trim();
  if (!value) return { start: rest.length, end: rest.length };
  const start = rest.length - rest.trimStart().length;
  const length = isLiteral || value.includes('\n') ? value.length : withoutComment(value).length;
  return { start, end: start + length };
}

/** One line of a value, up to its comment. */
export function withoutComment(value: string): string {
  const closing = { '"': '"', "'": "'", '[': ']', '{': '}' }[value.charAt(0)];
  const from = closing ? Math.max(value.lastIndexOf(closing), 0) : 0;
  const comment = value.slice(from).search(/(?:^|[ \t])#/);
  return comment < 0 ? value : value.slice(0, from + comment).trimEnd();
}
