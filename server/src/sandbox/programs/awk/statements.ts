import { enclosed, expression, keyOf, list, variableName } from './expressions';
import { sprintf } from './functions';
import type { Machine } from './machine';
import { expect, type Expression, peek, skipLines, type Source, type Statement, take } from './source';
import { beyond, isTrue, toNumber, toText } from './values';

/** `next` and `exit` leave any number of functions at once. */
export const [NEXT, EXIT] = [new Error('next'), new Error('exit')];

const END = /^([;\n}]|$)/;
const nothing: Statement = () => undefined;

/** From after the opening brace. */
export function block(source: Source): Statement {
  const steps: Statement[] = [];
  while (take(source, /^([\s;]|#.*)*/) !== undefined && !take(source, /^\}/)) steps.push(statement(source));
  return (machine) => {
    for (const step of steps) {
      const jump = step(machine);
      if (jump) return jump;
    }
    return undefined;
  };
}

function statement(source: Source): Statement {
  skipLines(source);
  switch (take(source, /^([{;]|(if|while|for)\b)/)) {
    case '{':
      return block(source);
    case ';':
      return nothing;
    case 'if':
      return conditional(source);
    case 'while':
      return loop(condition(source), statement(source));
    case 'for':
      return forLoop(source);
    default: {
      const step = simple(source);
      expect(source, /^([;\n]|(?=\}))/);
      return step;
    }
  }
}

function condition(source: Source): Expression {
  expect(source, /^\(/);
  const found = expression(source);
  expect(source, /^\)/);
  return found;
}

function conditional(source: Source): Statement {
  const [holds, then] = [condition(source), statement(source)];
  const otherwise = take(source, /^(\s|#.*\n)*else\b/) ? statement(source) : nothing;
  return (machine) => (isTrue(holds.get(machine)) ? then : otherwise)(machine);
}

const loop =
  (holds: Expression, body: Statement, step = nothing): Statement =>
  (machine) => {
    for (; isTrue(holds.get(machine)); step(machine)) {
      const jump = body(machine);
      if (jump === 'break') break;
      if (jump === 'return') return jump;
    }
    return undefined;
  };

function forLoop(source: Source): Statement {
  expect(source, /^\(/);
  if (peek(source, /^\w+ +in +\w+ *\)/)) return keyLoop(source);
  const before = <Part>(end: RegExp, read: (source: Source) => Part): Part | undefined => {
    const part = peek(source, end) ? undefined : read(source);
    expect(source, end);
    return part;
  };
  const [start, holds, step] = [before(/^;/, simple), before(/^;/, expression), before(/^\)/, simple)];
  const repeat = loop(holds ?? { get: () => 1 }, statement(source), step);
  return (machine) => {
    start?.(machine);
    return repeat(machine);
  };
}

function keyLoop(source: Source): Statement {
  const [name, , array] = [variableName(source), expect(source, /^in/), variableName(source), expect(source, /^\)/)];
  const body = statement(source);
  return (machine) => {
    const keys = [...machine.array(array).keys()];
    const advance = (): number => {
      const key = keys.shift();
      if (key !== undefined) machine.scalar(name).set(key);
      return Number(key !== undefined);
    };
    return loop({ get: advance }, body)(machine);
  };
}

function simple(source: Source): Statement {
  const keyword = take(source, /^(printf?|next|exit|return|break|continue|delete)\b/);
  if (keyword === 'print' || keyword === 'printf') return print(source, keyword === 'printf');
  if (keyword === 'break' || keyword === 'continue') return () => keyword;
  if (keyword === 'delete') {
    const name = variableName(source);
    const parts = take(source, /^\[/) ? enclosed(source, /^\]/) : undefined;
    return (machine) => void (parts ? machine.array(name).delete(keyOf(machine, parts)) : machine.array(name).clear());
  }
  const value = keyword && (keyword === 'next' || peek(source, END) !== undefined) ? undefined : expression(source);
  return (machine) => {
    const result = value?.get(machine);
    if (!keyword) return undefined;
    if (keyword === 'exit' && value) machine.exitCode = toNumber(result) & 0xff;
    if (keyword !== 'return') throw keyword === 'next' ? NEXT : EXIT;
    machine.returned = result;
    return keyword;
  };
}

export function printRecord(machine: Machine): void {
  machine.stdout += toText(machine.field(0).get()) + machine.text('ORS');
}

function print(source: Source, isFormatted: boolean): Statement {
  source.isPrinted = true;
  const written = peek(source, /^([;\n}>]|$)/) === undefined ? list(source) : [];
  source.isPrinted = false;
  const items = (written.length === 1 && written[0]?.list) || written;
  const stream = take(source, /^>>? *"\/dev\/stderr"/) ? 'stderr' : 'stdout';
  if (isFormatted && !items.length) beyond();
  return (machine) => {
    const [first, ...rest] = items.length ? items.map(({ get }) => get(machine)) : [machine.field(0).get()];
    machine[stream] += isFormatted
      ? sprintf(first, ...rest)
      : [first, ...rest].map(toText).join(machine.text('OFS')) + machine.text('ORS');
  };
}
