import { longestMatches } from '../lines';
import type { Machine, Variable } from './machine';
import type { Expression, Statement } from './source';
import { beyond, toNumber, toText, type Value } from './values';

type Builtin = (machine: Machine, ...args: Expression[]) => Value;

const plain =
  (compute: (...values: Value[]) => Value): Builtin =>
  (machine, ...args) =>
    compute(...args.map(({ get }) => get(machine)));

export const patternOf = (machine: Machine, { regex, get }: Expression): RegExp =>
  regex ?? machine.regex(toText(get(machine)));

const substitute =
  (most?: number): Builtin =>
  (machine, pattern, replacement, target?: Expression) => {
    const [regex, text] = [patternOf(machine, pattern), toText(replacement.get(machine))];
    if (text.includes('\\\\')) beyond();
    const place = target ? (target.place ?? beyond())(machine) : machine.field(0);
    const before = toText(place.get());
    const matches = longestMatches(before, regex).slice(0, most);
    const replaced = (whole: string, { 0: found, index }: RegExpExecArray): string =>
      whole.slice(0, index) +
      text.replace(/\\?&/g, (mark) => (mark === '&' ? found : '&')) +
      whole.slice(index + found.length);
    if (matches.length) place.set(matches.reduceRight(replaced, before));
    return matches.length;
  };

function substr(text: Value, from: Value, ...count: Value[]): string {
  const [start = 1, length = Infinity] = [from, ...count].map(toNumber);
  if (!Number.isInteger(start) || (start < 1 && count.length)) beyond();
  return toText(text).slice(Math.max(0, start - 1), Math.max(0, start - 1 + length));
}

function match(machine: Machine, text: Expression, pattern: Expression): number {
  const [found] = longestMatches(toText(text.get(machine)), patternOf(machine, pattern));
  machine.variable('RLENGTH').value = found ? found[0].length : -1;
  return (machine.variable('RSTART').value = found ? found.index + 1 : 0);
}

function split(machine: Machine, text: Expression, { name }: Expression, separator?: Expression): number {
  const by = separator ? (separator.regex ?? toText(separator.get(machine))) : machine.text('FS');
  const parts = machine.split(toText(text.get(machine)), by);
  const array = machine.array(name ?? beyond());
  array.clear();
  parts.forEach((part, index) => array.set(String(index + 1), { text: part }));
  return parts.length;
}

function length(machine: Machine, subject?: Expression): number {
  const array = subject?.name === undefined ? undefined : machine.variable(subject.name).array;
  return array?.size ?? toText(subject ? subject.get(machine) : machine.field(0).get()).length;
}

export function sprintf(format: Value, ...values: Value[]): string {
  return toText(format).replace(/%(-?)(\d*)(?:\.(\d+))?(.?)/gs, (_, ...parts: (string | undefined)[]) => {
    const [left, width = '', precision, kind = ''] = parts;
    if (kind === '%') return kind;
    if (!values.length || width.startsWith('0')) beyond();
    const text = formatted(values.shift(), kind, precision === undefined ? undefined : Number(precision));
    return left ? text.padEnd(Number(width)) : text.padStart(Number(width));
  });
}

function formatted(value: Value, kind: string, precision?: number): string {
  if (kind === 's') return toText(value).slice(0, precision);
  if (kind === 'f') return toNumber(value).toFixed(precision ?? 6);
  if (kind === 'c') return typeof value === 'number' ? String.fromCharCode(value) : toText(value).slice(0, 1);
  return /^[di]$/.test(kind) && precision === undefined ? toText(Math.trunc(toNumber(value))) : beyond();
}

/** Each with the least and the most arguments that every awk takes. */
export const BUILTINS: Partial<Record<string, [number, number, Builtin]>> = {
  gsub: [2, 3, substitute()],
  index: [2, 2, plain((text, part) => toText(text).indexOf(toText(part) || beyond()) + 1)],
  int: [1, 1, plain((value) => Math.trunc(toNumber(value)))],
  length: [0, 1, length],
  match: [2, 2, match],
  split: [2, 3, split],
  sprintf: [1, Infinity, plain(sprintf)],
  sub: [2, 3, substitute(1)],
  substr: [2, 3, plain(substr)],
  tolower: [1, 1, plain((text) => toText(text).toLowerCase())],
  toupper: [1, 1, plain((text) => toText(text).toUpperCase())],
};

export function callFunction(
  machine: Machine,
  { parameters, body }: { parameters: readonly string[]; body: Statement },
  args: readonly Expression[],
): Value {
  if (args.length > parameters.length) beyond();
  const passed = (argument?: Expression): Variable => {
    if (argument?.name === undefined || argument.name === 'NF') return { value: argument?.get(machine) };
    const origin = machine.variable(argument.name);
    return { ...origin, origin };
  };
  const { locals } = machine;
  machine.locals = new Map(parameters.map((name, index) => [name, passed(args[index])]));
  try {
    return body(machine) === 'return' ? machine.returned : undefined;
  } finally {
    machine.locals = locals;
  }
}
