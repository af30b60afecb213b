import type { Gates } from '../../guard/gates';

/** `gates.json` for a code review: a line for each property of a gate. */
export function gatesText({ version, gates, ...rest }: Gates): string {
  const stated = Object.entries(rest)
    .filter(([, value]) => !isEmpty(value))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `${block({ version, gates, ...Object.fromEntries(stated) }, '')}\n`;
}

export const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && !Object.keys(value).length);

const INLINE_DEPTH = 3;
const INDENT = '  ';

function block(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  const parts = entries.map(([key, each]) => (isList ? '' : `${JSON.stringify(key)}: `) + block(each, indent + INDENT));
  const [open, close] = isList ? '[]' : '{}';
  const holdsRecords = isList && entries.some(([, each]) => typeof each === 'object');
  if (!holdsRecords && (isList || indent.length >= INLINE_DEPTH * INDENT.length)) {
    return isList ? `[${parts.join(', ')}]` : `{ ${parts.join(', ')} }`;
  }
  return `${open}\n${parts.map((part) => indent + INDENT + part).join(',\n')}\n${indent}${close}`;
}
