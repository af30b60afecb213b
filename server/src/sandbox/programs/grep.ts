import { parseArgs } from 'node:util';
import { readOperand } from '../operands';
import { type Exit, failure, type Process, unsupported } from '../simulation';
import { linesOf, longestMatches } from './lines';
import { literalPattern, perlPattern, posixPattern } from './patterns';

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
  count: flag('c'),
  quiet: flag('q'),
  text: flag('a'),
  'max-count': { type: 'string', short: 'm' },
  regexp: { type: 'string', short: 'e', multiple: true },
  file: { type: 'string', short: 'f', multiple: true },
} as const;

type Arguments = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;

/** GNU grep. Most hooks decide with it, and just-bash's own reads patterns differently. */
export function grep(process: Process): Exit {
  // parseArgs refuses a separate value that starts with a dash.
  const args = process.argv
    .slice(1)
    .join('\0')
    .replace(/(^|\0)(-[EFPivwxqo]*e)\0(?=-)/g, '$1$2')
    .split('\0')
    .filter((word) => !/^--colou?r=(never|auto)$/.test(word));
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
  const regex = compile(patterns, values);
  if (!regex || positionals.length > 1) return unsupported(process);
  const selected = linesOf(readOperand(process, positionals[0] ?? '-'))
    .map((line, index) => ({ line, prefix: values['line-number'] ? `${index + 1}:` : '' }))
    .filter(({ line }) => line.search(regex) >= 0 !== Boolean(values['invert-match']))
    .slice(0, Number(values['max-count'] ?? Infinity));
  const partsOf = (line: string): string[] =>
    values['only-matching'] ? matchesIn(line, regex, !values['perl-regexp']) : [line];
  const output = values.count
    ? `${selected.length}\n`
    : selected.flatMap(({ line, prefix }) => partsOf(line).map((part) => `${prefix}${part}\n`)).join('');
  return { exitCode: selected.length ? 0 : 1, stdout: values.quiet ? '' : output, stderr: '' };
}

function compile(patterns: readonly string[], values: Arguments['values']): RegExp | undefined {
  // The grep of macOS has no -P, and does know \d.
  if (process.platform !== 'linux' && (values['perl-regexp'] || /\\d/.test(patterns.join()))) return undefined;
  const hasCaseSwitch = values['perl-regexp'] && patterns[0]?.startsWith('(?i)');
  const sources = patterns.map((pattern) => {
    if (values['fixed-strings']) return literalPattern(pattern);
    if (values['perl-regexp']) return perlPattern(pattern.slice(hasCaseSwitch ? 4 : 0));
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
  try {
    return new RegExp(source, values['ignore-case'] || hasCaseSwitch ? 'gsi' : 'gs');
  } catch {
    return undefined;
  }
}

const matchesIn = (line: string, regex: RegExp, isPosix: boolean): string[] =>
  (isPosix ? longestMatches(line, regex) : [...line.matchAll(regex)]).map(([text]) => text).filter(Boolean);
