import { parseArgs } from 'node:util';
import { readOperand } from '../operands';
import { type Exit, failure, type Process, unsupported } from '../simulation';
import { linesOf, longestMatches } from './lines';
import { isMalformed, literalPattern, posixPattern } from './patterns';
import { isMalformedPerl, KEPT, perlPattern } from './perl-patterns';

const flag = (short: string): { type: 'boolean'; short: string } => ({ type: 'boolean', short });

const OPTIONS = {
  'extended-regexp': flag('E'),
  'fixed-strings': flag('F'),
  'perl-regexp': flag('P'),
  'ignore-case': flag('i'),
  'invert-match': flag('v'),
  'word-regexp': flag('w'),
  'line-regexp': flag('x'),
  'only-matching': flag('o'),
  'line-number': flag('n'),
  'no-messages': flag('s'),
  'no-filename': flag('h'),
  'files-with-matches': flag('l'),
  'null-data': flag('z'),
  'after-context': { type: 'string', short: 'A' },
  'before-context': { type: 'string', short: 'B' },
  count: flag('c'),
  quiet: flag('q'),
  text: flag('a'),
  'max-count': { type: 'string', short: 'm' },
  regexp: { type: 'string', short: 'e', multiple: true },
  file: { type: 'string', short: 'f', multiple: true },
} as const;

type Arguments = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;
type Values = Arguments['values'];

/** GNU grep. Most hooks decide with it, and just-bash's own reads patterns differently. */
export function grep(process: Process): Exit {
  // parseArgs refuses a separate value that starts with a dash.
  const args = process.argv
    .slice(1)
    .join('\0')
    .replace(/(^|\0)(-[EFPivwxqo]*e)\0(?=-)/g, '$1$2')
    .split('\0')
    .map((word) => word.replace(/^--silent$/, '-q'))
    .filter((word) => !/^--(colou?r=(never|auto)|line-buffered)$/.test(word));
  let parsed: Arguments;
  try {
    parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch {
    return isMisuse(args) ? failure(2, 'Usage: grep [OPTION]... PATTERNS [FILE]...') : unsupported(process);
  }
  try {
    return search(process, parsed);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    return failure(2, parsed.values['no-messages'] ? '' : `grep: ${error.message}`);
  }
}

/** How the names of GNU grep's long options start. */
const LONG_OPTION =
  /^--(af|ba|be|bi|by|co|dere|dev|di|ex|fi|gr|he|ig|in|la|li|ma|no-[fgim]|nu|on|pe|qu|rec|reg|si|te|un|ve|wi|wo|(\w{0,2}|no-|der)$)/;

/** A pattern such as `--force` or `-rf` is taken for an option, and grep exits 2. */
function isMisuse(args: readonly string[]): boolean {
  if (args.includes('--') || args.some((word) => /^-[EFPivwxqo]*e/.test(word))) return false;
  const isStray = (word: string): boolean =>
    word.startsWith('--') && (!LONG_OPTION.test(word) || /^--[\w-]*[ |\\(]/.test(word));
  return args.some(isStray) || /^-[EFPRirqv]*f$/.test(args.at(-1) ?? '');
}

function search(process: Process, { values, positionals }: Arguments): Exit {
  const given = values.regexp ?? (values.file ? [] : [positionals.shift() ?? unsupported(process)]);
  const patterns = [
    ...given.flatMap((pattern) => pattern.split('\n')),
    ...(values.file ?? []).flatMap((file) => linesOf(readOperand(process, file))),
  ];
  if (isRefused(patterns, values)) return failure(2, 'grep: the pattern is not valid');
  const regex = compile(patterns, values) ?? unsupported(process);
  const files = positionals.length ? positionals : ['-'];
  if (files.length > 1 && !values.quiet && !values['files-with-matches']) unsupported(process);
  const exit = { exitCode: 1, stdout: '', stderr: '' };
  for (const file of files) {
    const text = operand(process, file, files.length > 1);
    const lines = values['null-data'] ? linesOf(text, '\0') : linesOf(text);
    const selected = lines
      .flatMap((line, index) => (line.search(regex) >= 0 !== Boolean(values['invert-match']) ? index : []))
      .slice(0, Number(values['max-count'] ?? Infinity));
    if (selected.length) exit.exitCode = 0;
    if (values.quiet) continue;
    if (values['files-with-matches'])
      exit.stdout += selected.length ? `${file.replace(/^-$/, '(standard input)')}\n` : '';
    else exit.stdout += values.count ? `${selected.length}\n` : report(lines, selected, regex, values);
  }
  return exit;
}

/** With several files, grep goes on after one that it cannot read. */
function operand(process: Process, file: string, hasOthers: boolean): string {
  try {
    return readOperand(process, file);
  } catch (error) {
    if (hasOthers) unsupported(process);
    throw error;
  }
}

function report(lines: readonly string[], selected: readonly number[], regex: RegExp, values: Values): string {
  const [before = 0, after = 0] = [values['before-context'], values['after-context']].map((count) =>
    Number(count ?? 0),
  );
  const end = values['null-data'] ? '\0' : '\n';
  const chosen = new Set(selected);
  const isShown = (index: number): boolean =>
    chosen.has(index) || (before + after > 0 && selected.some((at) => index >= at - before && index <= at + after));
  const shown = [...lines.entries()].filter(([index]) => isShown(index));
  const printed = shown.flatMap(([index, line], place) => {
    const prefix = values['line-number'] ? `${index + 1}${chosen.has(index) ? ':' : '-'}` : '';
    const parts = values['only-matching'] ? matchesIn(line, regex, !values['perl-regexp']) : [line];
    const isApart = before + after > 0 && place > 0 && shown[place - 1]?.[0] !== index - 1;
    return [isApart ? '--\n' : '', ...parts.map((part) => prefix + part + end)];
  });
  return printed.join('');
}

function isRefused(patterns: readonly string[], values: Values): boolean {
  const { 'extended-regexp': isExtended = false, 'fixed-strings': isFixed, 'perl-regexp': isPerl } = values;
  if (process.platform !== 'linux') return false;
  if ([isExtended, isFixed, isPerl].filter(Boolean).length > 1) return true;
  if (isPerl) return patterns.some(isMalformedPerl);
  return !isFixed && patterns.some((pattern) => isMalformed(pattern, isExtended));
}

function compile(patterns: readonly string[], values: Values): RegExp | undefined {
  // The grep of macOS has no -P, and does know \d.
  if (process.platform !== 'linux' && (values['perl-regexp'] || /\\d/.test(patterns.join()))) return undefined;
  // Only some releases take several patterns with -P.
  if (values['perl-regexp'] && patterns.length > 1) return undefined;
  const [prefix = '', switches = ''] = (values['perl-regexp'] && /^\(\?([is]+)\)/.exec(patterns[0] ?? '')) || [];
  const sources = patterns.map((pattern) => {
    if (values['fixed-strings']) return literalPattern(pattern);
    if (values['perl-regexp']) return perlPattern(pattern.slice(prefix.length));
    if (!values['extended-regexp']) return posixPattern(pattern, false);
    // GNU grep skips the `?` of Perl's `(?:` and `(?!`, and looks for what follows it.
    return posixPattern(
      process.platform === 'linux' ? pattern.replace(/(?<![\\[])\(\?(?=[:!=<i])/g, '(') : pattern,
      true,
    );
  });
  if (sources.includes(undefined)) return undefined;
  const any = `(?:${sources.join('|') || (sources.length ? '' : '(?!)')})`;
  const source = values['line-regexp'] ? `^${any}$` : values['word-regexp'] ? `(?<!\\w)${any}(?!\\w)` : any;
  const ignoresCase = values['ignore-case'] || switches.includes('i');
  const spansLines = !values['perl-regexp'] || !values['null-data'] || switches.includes('s');
  try {
    return new RegExp(source, `dg${ignoresCase ? 'i' : ''}${spansLines ? 's' : ''}`);
  } catch {
    return undefined;
  }
}

function matchesIn(line: string, regex: RegExp, isPosix: boolean): string[] {
  const matches = isPosix ? longestMatches(line, regex) : [...line.matchAll(regex)];
  const kept = ({ 0: text, index, indices }: RegExpExecArray): string =>
    text.slice((indices?.groups?.[KEPT]?.[0] ?? index) - index);
  return matches.map(kept).filter(Boolean);
}
