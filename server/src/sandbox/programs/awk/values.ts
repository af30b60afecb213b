import { posixPattern } from '../patterns';

/** Text from the input, which compares as a number where it looks like one. */
export interface Datum {
  readonly text: string;
}

/** `undefined` was never assigned, and is both 0 and empty. */
export type Value = string | number | Datum | undefined;

/** For what is not simulated, and for what gawk, mawk and the awk of macOS do not agree on. */
export function beyond(): never {
  throw new Error('Not simulated.');
}

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*/i;

export function toText(value: Value): string {
  if (typeof value !== 'number') return typeof value === 'object' ? value.text : (value ?? '');
  if (Number.isSafeInteger(value)) return String(value);
  return Math.abs(value) > 1e-4 && Math.abs(value) < 1e5 ? String(Number(value.toPrecision(6))) : beyond();
}

export const toNumber = (value: Value): number =>
  typeof value === 'number' ? value : Number(NUMBER.exec(toText(value))?.[0] ?? 0);

const isNumeric = (value: Value): boolean =>
  typeof value === 'object' ? NUMBER.exec(value.text)?.[0] === value.text : typeof value !== 'string';

export const isTrue = (value: Value): boolean => (isNumeric(value) ? toNumber(value) !== 0 : toText(value) !== '');

export function compare(left: Value, right: Value): number {
  if (isNumeric(left) && isNumeric(right)) return toNumber(left) - toNumber(right);
  return Number(toText(left) > toText(right)) - Number(toText(left) < toText(right));
}

const CONTROLS: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r', f: '\f', v: '\v' };
const ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}(?![\da-fA-F])|.)/gs;

function character(code: string): string | undefined {
  if (!/^([0-7]|x.)/.test(code)) return CONTROLS[code];
  return String.fromCharCode(code.startsWith('x') ? parseInt(code.slice(1), 16) : parseInt(code, 8));
}

/** Before any other character, one awk keeps the backslash and another drops it. */
export const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, code: string) => character(code) ?? (/["\\]/.test(code) ? code : beyond()));

export const AWK_BRACKET = String.raw`\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n])*\]`;
const PART = new RegExp(String.raw`${AWK_BRACKET}|${ESCAPE.source}|\{[\d,]`, 'gs');

export function regexOf(pattern: string): RegExp {
  // mawk has counted repeats only since 2020.
  const posix = pattern.replace(PART, (part, code?: string) => {
    if (code === undefined) return part.startsWith('[') ? bracket(part) : beyond();
    const plain = character(code) ?? (/[\w<>`]/.test(code) ? beyond() : code);
    return /[\\^$.*+?()[\]{}|]/.test(plain) ? `\\${plain}` : plain;
  });
  return new RegExp(posixPattern(posix, true) ?? beyond(), 'gs');
}

/** Within awk's brackets a backslash escapes. Within those of POSIX only its place makes a character plain. */
function bracket(part: string): string {
  const [, start = '', members = ''] = /^(\[\^?)(.*)\]$/s.exec(part) ?? [];
  const moved = new Set<string>();
  const rest = members.replace(ESCAPE, (_, code: string) => {
    const plain = character(code) ?? (/\w/.test(code) ? beyond() : code);
    return /[\]^[-]/.test(plain) ? moved.add(plain) && '' : plain;
  });
  const [close, ...last] = [']', '[', '^', '-'].map((mark) => (moved.has(mark) ? mark : ''));
  if (moved.size && (/^\]|^-|-$/.test(rest) || (!rest && !close && moved.has('^')))) beyond();
  return `${start}${close}${rest}${last.join('')}]`;
}
