// The patterns of `case`, `[[ == ]]` and `${name//pattern}`.
import type { CommandNode, WordNode } from 'just-bash';
import { nodesOf } from './syntax';

type Part = WordNode['parts'][number];

/** The `[…]` at the start of a glob, as a regular expression. just-bash takes `[!a]` for `!` or `a`. */
export function globBracket(glob: string): { source: string; length: number } {
  const [whole, negation, members = ''] = /^\[([!^]?)(\]?(?:\[:\w+:\]|\\.|[^\]\\])*)\]/s.exec(glob) ?? [];
  if (!whole || !members) return { source: '\\[', length: 1 };
  return {
    source: `[${negation && '^'}${members.replace(/\\(\W)|\\/g, (all, mark) => (mark ? all : ''))}]`,
    length: whole.length,
  };
}

/** just-bash leaves a bracket that holds a quote in pieces, so `${command//[\"\']/}` would remove nothing. */
export function joinBrackets(command: CommandNode): void {
  for (const { type, pattern } of nodesOf(command)) {
    if (type !== 'PatternReplacement' && type !== 'PatternRemoval') continue;
    const { parts } = pattern as WordNode;
    // Only `$'…'` leaves a backslash in a literal.
    for (const part of parts)
      if (part.type === 'Literal' && part.value.includes('\\')) Object.assign(part, { type: 'SingleQuoted' });
    const start = parts.findIndex((part) => part.type === 'Glob' && part.pattern.endsWith('['));
    const end = parts.findIndex((part, index) => index > start && part.type === 'Literal' && part.value.includes(']'));
    const texts = parts.slice(start, end + 1).map(asGlob);
    if (start < 0 || end < 0 || texts.includes(undefined)) continue;
    parts.splice(start, texts.length, { type: 'Glob', pattern: texts.join('') });
  }
}

function asGlob(part: Part): string | undefined {
  const escaped = (text: string): string => text.replace(/[!-/:-@[-^`{-~]/g, '\\$&');
  if (part.type === 'Glob') return part.pattern;
  if (part.type === 'Literal') return part.value;
  if (part.type === 'Escaped' || part.type === 'SingleQuoted') return escaped(part.value);
  if (part.type !== 'DoubleQuoted' || part.parts.some(({ type }) => type !== 'Literal')) return undefined;
  return escaped(part.parts.map(asGlob).join(''));
}
