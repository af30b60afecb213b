import type { Word } from './invocation';
import { lists } from './words';

/** What is known of a program's flags. Each list is one string, with spaces between the items. */
export interface FlagSyntax {
  /** Flags that take a value. */
  readonly valued?: string;
  /** Flags that take none. A flag in neither list may or may not. */
  readonly switches?: string;
  /** `-force` is one flag, not five, and its case does not matter. */
  readonly wholeFlags?: boolean;
}

export interface Arguments {
  readonly flags: readonly Flag[];
  readonly operands: readonly Operand[];
}

export interface Flag {
  readonly name: string;
  readonly value?: Word;
  readonly resolved: boolean;
}

export interface Operand extends Word {
  /** The unknown flag before it, whose value it may be. */
  readonly after?: string;
}

/** Sorts arguments into flags and operands. A `--` is kept among the flags. */
export function readArguments(args: readonly Word[], syntax: FlagSyntax = {}): Arguments {
  const flags: Flag[] = [];
  const operands: Operand[] = [];
  let after: string | undefined;
  let hasEnded = false;
  for (let index = 0, word = args[0]; word; word = args[++index]) {
    const { value, resolved } = word;
    if (hasEnded || value.length < 2 || !value.startsWith('-')) {
      operands.push({ value, resolved, after });
      after = undefined;
      continue;
    }
    hasEnded = value === '--';
    const { names, attached } = splitFlag(value, syntax);
    const name = names.pop() ?? value;
    for (const letter of names) flags.push({ name: letter, resolved });
    const isValued = attached === undefined && lists(syntax.valued, name);
    const given = attached === undefined ? undefined : { value: attached, resolved };
    flags.push({ name, value: isValued ? args[++index] : given, resolved });
    const isSettled = given || isValued || hasEnded || name.startsWith('--no-') || lists(syntax.switches, name);
    after = isSettled ? undefined : name;
  }
  return { flags, operands };
}

function splitFlag(word: string, { valued, wholeFlags }: FlagSyntax): { names: string[]; attached?: string } {
  if (wholeFlags || word.startsWith('--')) {
    const end = word.search(wholeFlags ? /[=:]/ : /=/);
    const name = end < 0 ? word : word.slice(0, end);
    return { names: [wholeFlags ? name.toLowerCase() : name], attached: end < 0 ? undefined : word.slice(end + 1) };
  }
  const names: string[] = [];
  for (let index = 1; index < word.length; index++) {
    const name = `-${word[index]}`;
    names.push(name);
    const isLast = lists(valued, name) || !/[A-Za-z\d]/.test(word[index + 1] ?? '');
    if (isLast && index + 1 < word.length) return { names, attached: word.slice(index + 1).replace(/^=/, '') };
  }
  return { names };
}

export const hasFlag = ({ flags }: Arguments, names: string): boolean => flags.some(({ name }) => lists(names, name));

export const valuesOf = ({ flags, operands }: Arguments, names: string): Word[] => [
  ...flags.flatMap(({ name, value }) => (value && lists(names, name) ? [value] : [])),
  ...operands.filter(({ after }) => after !== undefined && lists(names, after)),
];
