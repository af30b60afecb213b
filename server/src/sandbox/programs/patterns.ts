// The regular expressions of grep and bash, as JavaScript's. Each returns undefined for what it cannot translate.

const CLASSES: Partial<Record<string, string>> = {
  alnum: 'A-Za-z0-9',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`{-~',
  space: ' \\t-\\r',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

const GNU_ESCAPES: Partial<Record<string, string>> = {
  '<': '\\b(?=\\w)',
  '>': '\\b(?<=\\w)',
  '`': '^',
  "'": '$',
};

export const literalPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** POSIX with GNU's additions. There `\d` is a plain d, and a backslash in brackets is a plain backslash. */
export function posixPattern(pattern: string, isExtended: boolean): string | undefined {
  const tokens = pattern.match(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{\d*,?\d*\\?\}|\\.|./gs) ?? [];
  const operator = (token = ''): string | undefined => {
    if (/^[*^$.]$/.test(token)) return token;
    if (token.startsWith('\\') === isExtended) return undefined;
    const bare = token.replaceAll('\\', '');
    return /^([()|+?]|\{\d+,?\d*\}|\{,\d+\})$/.test(bare) ? bare.replace('{,', '{0,') : undefined;
  };
  let source = '';
  for (const [index, token] of tokens.entries()) {
    const [before, own, after] = [operator(tokens[index - 1]), operator(token), operator(tokens[index + 1])];
    const isFirst = index === 0 || before === '(' || before === '|';
    const isLast = index === tokens.length - 1 || after === ')' || after === '|';
    const isRepeat = /^[*+?{]/.test(own ?? '');
    const isPlain = !isExtended && (own === '^' ? !isFirst : own === '$' ? !isLast : own === '*' && isFirst);
    if (isPlain) source += literalPattern(token);
    // JavaScript would read these as a look-ahead or a lazy repeat.
    else if (isRepeat && isFirst) return undefined;
    else if (own === '?' && before === '*') continue;
    else if (own === '?' && before === '+') source = `${source.slice(0, -1)}*`;
    else if (own === '?' && /^[?{]/.test(before ?? '')) return undefined;
    else {
      const translated = own ?? atom(token, isExtended);
      if (translated === undefined) return undefined;
      source += translated;
    }
  }
  return source;
}

function atom(token: string, isExtended: boolean): string | undefined {
  if (token === '[' || token === '\\' || token === '[]' || (token === '\\{' && !isExtended)) return undefined;
  if (token.startsWith('[')) return bracket(token);
  if (/^\\[wWsSbB1-9]$/.test(token)) return token;
  if (token.startsWith('\\') && GNU_ESCAPES[token.slice(1)]) return GNU_ESCAPES[token.slice(1)];
  return literalPattern(token.replace(/\\(.)/gs, '$1'));
}

function bracket(token: string): string | undefined {
  if (/^\[:\w+:\]$|.\[[.=]/s.test(token)) return undefined;
  const members = withClasses(
    token.slice(1, -1).replace(/\[:\w+:\]|[\\[\]]/g, (part) => (part[1] ? part : `\\${part}`)),
  );
  return members && `[${members}]`;
}

function withClasses(source: string): string | undefined {
  const translated = source.replace(/\[:(\w+):\]/g, (whole, name: string) => CLASSES[name] ?? whole);
  return /\[:\w+:\]/.test(translated) ? undefined : translated;
}

/** Perl's and JavaScript's agree on what hooks use, but JavaScript reads an escape that it lacks as a letter. */
export function perlPattern(pattern: string): string | undefined {
  const escapes = pattern.match(/\\./gs) ?? [];
  const isForeign = escapes.some((escape) => /[A-Za-z]/.test(escape) && !/[bBdDsSwWnrtfxK]/.test(escape));
  if (isForeign || /\[\^?\]|\\x\{/.test(pattern.replace(/\\[^x]/gs, '_'))) return undefined;
  const [kept, ...rest] = pattern.split(/(?<!\\)\\K/);
  if (rest.length > 1 || (rest.length && (kept?.includes('|') || hasOuterChoice(pattern)))) return undefined;
  return withClasses(rest.length ? `(?<=${kept})${rest[0]}` : pattern);
}

function hasOuterChoice(pattern: string): boolean {
  let depth = 0;
  return (pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]|./gs) ?? []).some((token) => {
    depth += Number(token === '(') - Number(token === ')');
    return token === '|' && depth === 0;
  });
}
