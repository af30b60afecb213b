// The regular expressions of `grep -P` and jq. JavaScript's look the same, but forgive what those refuse.
import { withClasses } from './patterns';

/** The name of the empty group that stands for `\K`. */
export const KEPT = 'keptFromHere';

const TOKEN = /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?(?:<[=!]|P?<\w+>|[:=!])|\{\d+,?\d*\}|\\.|./gs;
const END = '(?=\\n?$)';
const TRANSLATIONS: Partial<Record<string, string>> = {
  $: END,
  '\\Z': END,
  '\\z': '$',
  '\\A': '^',
  '\\K': `(?<${KEPT}>)`,
};

const tokensOf = (pattern: string): string[] => pattern.match(TOKEN) ?? [];

/** Undefined for what cannot be translated, or is read differently from one release to the next. */
export function perlPattern(pattern: string): string | undefined {
  const tokens = tokensOf(pattern);
  const isForeign = (token: string): boolean =>
    !TRANSLATIONS[token] &&
    (/^\[\^?\]/.test(token) ||
      /^\[:\w+:\]$/.test(token) ||
      rangesFromClass(token) ||
      (token.match(/\\./gs) ?? []).some((escape) => /[A-Za-z]/.test(escape) && !/[bBdDsSwWnrtfx]/.test(escape)));
  const hasShiftedGroups = tokens.includes('\\K') && tokens.some((token) => /^\\\d$/.test(token));
  if (tokens.some(isForeign) || hasShiftedGroups || pattern.includes('\\x{')) return undefined;
  if (lookBehinds(tokens).some(hasSeveralLengths)) return undefined;
  return withClasses(tokens.map((token) => TRANSLATIONS[token] ?? token.replace(/^\(\?P/, '(?')).join(''));
}

/** Whether every release of PCRE refuses it. */
export const isMalformedPerl = (pattern: string): boolean =>
  lookBehinds(tokensOf(pattern)).some((tokens) => tokens.includes('*') || tokens.includes('+'));

/** As in `[\w-.]`. */
const rangesFromClass = (token: string): boolean =>
  token.startsWith('[') && /(\\[dDsSwW]|:\])-(?!\]$)|[^[^\\]-\\[dDsSwW]/.test(token.replaceAll('\\\\', '_'));

function lookBehinds(tokens: readonly string[]): string[][] {
  return tokens.flatMap((token, start) => {
    if (!/^\(\?<[=!]$/.test(token)) return [];
    let depth = 1;
    const rest = tokens.slice(start + 1);
    const end = rest.findIndex((next) => (depth += Number(next.startsWith('(')) - Number(next === ')')) === 0);
    return [rest.slice(0, end)];
  });
}

/** Only the outermost choices of a look-behind may differ in length. */
const hasSeveralLengths = (tokens: readonly string[]): boolean =>
  tokens.some((token) => /^([*+?]|\{\d+,\d*\})$/.test(token)) || (tokens.includes('|') && tokens.includes(')'));
