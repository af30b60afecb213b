import { parseArgs } from 'node:util';
import { readOperand } from '../operands';
import { type Exit, failure, type Process, success, unsupported } from '../simulation';
import { linesOf, longestMatches } from './lines';
import { posixPattern } from './patterns';

interface Line {
  text: string;
  readonly number: number;
  readonly isLast: boolean;
}

/** Changes or prints the line. False deletes it. */
type Step = (line: Line, print: (text: string) => void) => boolean;

const OPTIONS = {
  quiet: { type: 'boolean', short: 'n' },
  E: { type: 'boolean' },
  'regexp-extended': { type: 'boolean', short: 'r' },
  expression: { type: 'string', short: 'e', multiple: true },
} as const;

const ADDRESS = String.raw`(\d+|\$|/(?:\\.|[^\\/])+/)`;
const SUBSTITUTE = String.raw`s([^\w\s\\])((?:\\.|(?!\4)[^\\])+)\4((?:\\.|(?!\4)[^\\])*)\4([gpiI]*)`;
const COMMAND = new RegExp(
  String.raw`[\s;]*(?:${ADDRESS}(?:,${ADDRESS})?)? *(!?)(?:${SUBSTITUTE}|([dp]))(?:[\s;]+|$)`,
  'gsy',
);
/** The idiom that joins all lines into one. */
const JOIN = /^:(\w+)[;\n] ?N[;\n] ?\$!b ?\1[;\n]/;

/** Substituting, deleting and printing, with patterns read as sed reads them. */
export function sed(process: Process): Exit {
  try {
    const { values, positionals } = parseArgs({
      args: process.argv.slice(1),
      options: OPTIONS,
      allowPositionals: true,
    });
    const script = values.expression?.join('\n') ?? positionals.shift() ?? '';
    const steps = compile(script.replace(JOIN, ''), Boolean(values.E ?? values['regexp-extended']));
    const input = (positionals.length ? positionals : ['-']).map((file) => readOperand(process, file)).join('');
    const isJoined = JOIN.test(script);
    // `N` on the only line ends the script.
    if (isJoined && linesOf(input).length < 2)
      return globalThis.process.platform === 'linux' ? success(values.quiet ? '' : input) : unsupported(process);
    const lines = isJoined ? [linesOf(input).join('\n')] : linesOf(input);
    let output = '';
    lines.forEach((text, index) => {
      const line = { text, number: index + 1, isLast: index === lines.length - 1 };
      const print = (printed: string): string =>
        (output += printed + (line.isLast && !input.endsWith('\n') ? '' : '\n'));
      if (steps.every((step) => step(line, print)) && !values.quiet) print(line.text);
    });
    return success(output);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return /^E[A-Z]+$/.test(code) ? failure(2, `sed: ${message}`) : unsupported(process);
  }
}

function compile(script: string, isExtended: boolean): Step[] {
  const commands = [...script.matchAll(COMMAND)];
  if (commands.map(([whole]) => whole).join('') !== script) throw new SyntaxError(script);
  const regexOf = (pattern: string, flags = ''): RegExp => {
    const source = posixPattern(withControls(pattern), isExtended);
    const isGnu = /\\[A-Za-z<>+?|]/.test(pattern.replace(/\\[\\n]/g, '')) && process.platform !== 'linux';
    if (source === undefined || isGnu || /\\[acdfovx]/.test(pattern.replaceAll('\\\\', '')))
      throw new SyntaxError(pattern);
    return new RegExp(source, /i/i.test(flags) ? 'gsi' : 'gs');
  };
  const test = (address: string): ((line: Line) => boolean) => {
    const regex = address.startsWith('/') ? regexOf(address.slice(1, -1)) : undefined;
    return (line) =>
      regex ? line.text.search(regex) >= 0 : address === '$' ? line.isLast : line.number === Number(address);
  };
  return commands.map(([, from, to, negated, delimiter = '', pattern, replacement = '', flags = '', verb]): Step => {
    if (/[|+?(){}]/.test(delimiter) && pattern?.includes(`\\${delimiter}`)) throw new SyntaxError(pattern);
    if (/^\d/.test(to ?? '')) throw new SyntaxError(to);
    const selects = from ? range(test(from), to ? test(to) : undefined) : () => true;
    const regex = pattern === undefined ? undefined : regexOf(pattern, flags);
    return (line, print) => {
      if (selects(line) === Boolean(negated)) return true;
      const matches = regex ? longestMatches(line.text, regex).slice(0, flags.includes('g') ? undefined : 1) : [];
      line.text = matches.reduceRight((text, match) => substitute(text, match, replacement), line.text);
      if (verb === 'p' || (matches.length && flags.includes('p'))) print(line.text);
      return verb !== 'd';
    };
  });
}

function range(starts: (line: Line) => boolean, ends?: (line: Line) => boolean): (line: Line) => boolean {
  let isOpen = false;
  return (line) => {
    const isSelected = isOpen || starts(line);
    isOpen = ends !== undefined && isSelected && !(isOpen && ends(line));
    return isSelected;
  };
}

const CONTROLS: Partial<Record<string, string>> = { '\\n': '\n', '\\t': '\t', '\\r': '\r' };
const withControls = (text: string): string => text.replace(/\\./gs, (escape) => CONTROLS[escape] ?? escape);

function substitute(text: string, match: RegExpExecArray, replacement: string): string {
  const filled = withControls(replacement).replace(/&|\\(.)/gs, (_, escaped: string = '0') => {
    if (/[A-Za-z]/.test(escaped) || Number(escaped) >= match.length) throw new SyntaxError(replacement);
    return /\d/.test(escaped) ? (match[Number(escaped)] ?? '') : escaped;
  });
  return text.slice(0, match.index) + filled + text.slice(match.index + match[0].length);
}
