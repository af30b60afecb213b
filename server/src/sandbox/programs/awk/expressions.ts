import { BUILTINS, callFunction, patternOf } from './functions';
import type { Machine, Place } from './machine';
import { expect, type Expression, NAME, peek, skipLines, type Source, take } from './source';
import { AWK_BRACKET, beyond, compare, isTrue, regexOf, toNumber, toText, unescaped } from './values';

/** Keywords, and the names that mean something to at least one awk. */
const RESERVED = new Set(
  `BEGIN END BEGINFILE ENDFILE break case continue default delete do else exit for func function getline if in next nextfile
   print printf return switch while and asort asorti atan2 close compl cos exp fflush gensub isarray log lshift mktime or
   patsplit rand rshift sin sqrt srand strftime strtonum system systime typeof xor ARGC ARGV CONVFMT FIELDWIDTHS FILENAME
   FPAT IGNORECASE OFMT PROCINFO RT`.split(/\s+/),
);
export const isReserved = (name: string): boolean => RESERVED.has(name) || Object.hasOwn(BUILTINS, name);

const REGEX = new RegExp(String.raw`^/(?:${AWK_BRACKET}|\\.|[^/\\\n])+/`);

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / (right || beyond()),
  '%': (left, right) => left % (right || beyond()),
  '^': (left, right) => left ** right,
};

const calculate = (operator: string, left: number, right: number): number =>
  (ARITHMETIC[operator] ?? beyond())(left, right);
const test = (holds: (machine: Machine) => boolean): Expression => ({ get: (machine) => Number(holds(machine)) });
const assignable = (place: (machine: Machine) => Place): Expression => ({
  place,
  get: (machine) => place(machine).get(),
});

export function expression(source: Source): Expression {
  const left = choice(source);
  const operator = take(source, /^[-+*/%^]?=(?!=)/)?.slice(0, -1);
  if (operator === undefined) return left;
  const [place, right] = [left.place ?? beyond(), expression(source)];
  return {
    get(machine) {
      const [value, target] = [right.get(machine), place(machine)];
      target.set(operator ? calculate(operator, toNumber(target.get()), toNumber(value)) : value);
      return target.get();
    },
  };
}

export function list(source: Source): Expression[] {
  const items = [expression(source)];
  while (take(source, /^,(\s|#.*)*/)) items.push(expression(source));
  return items;
}

/** From after the opening bracket. */
export function enclosed(source: Source, close: RegExp): Expression[] {
  const { isPrinted } = source;
  source.isPrinted = false;
  const items = peek(source, close) ? [] : list(source);
  expect(source, close);
  source.isPrinted = isPrinted;
  return items;
}

export const keyOf = (machine: Machine, parts: readonly Expression[]): string =>
  parts.map(({ get }) => toText(get(machine))).join(machine.text('SUBSEP'));

function choice(source: Source): Expression {
  const condition = either(source);
  if (!take(source, /^\?/)) return condition;
  const [then, , otherwise] = [expression(source), expect(source, /^:/), expression(source)];
  return { get: (machine) => (isTrue(condition.get(machine)) ? then : otherwise).get(machine) };
}

type Level = (source: Source) => Expression;

/** Operators that group from the left. */
const level =
  (token: RegExp, operand: Level, join: (left: Expression, right: Expression, operator: string) => Expression): Level =>
  (source) => {
    let left = operand(source);
    for (let operator = take(source, token); operator !== undefined; operator = take(source, token)) {
      if (operator === '&&' || operator === '||') skipLines(source);
      left = join(left, operand(source), operator);
    }
    return left;
  };

const arithmetic = (left: Expression, right: Expression, operator: string): Expression => ({
  get: (machine) => calculate(operator, toNumber(left.get(machine)), toNumber(right.get(machine))),
});

const product = level(/^[*/%](?![=*])/, unary, arithmetic);
const sum = level(/^(\+(?![+=])|-(?![-=]))/, product, arithmetic);
const concatenation = level(/^(?=["$(\w.])(?!(in|else)\b)/, sum, (left, right) => ({
  get: (machine) => toText(left.get(machine)) + toText(right.get(machine)),
}));
const matching = level(/^!?~/, comparison, (left, right, operator) =>
  test((machine) => toText(left.get(machine)).search(patternOf(machine, right)) >= 0 === (operator === '~')),
);
const both = level(/^&&/, membership, (left, right) =>
  test((machine) => isTrue(left.get(machine)) && isTrue(right.get(machine))),
);
const either = level(/^\|\|/, both, (left, right) =>
  test((machine) => isTrue(left.get(machine)) || isTrue(right.get(machine))),
);

function membership(source: Source): Expression {
  const key = matching(source);
  if (!take(source, /^in\b/)) return key;
  const name = variableName(source);
  return test((machine) => machine.array(name).has(keyOf(machine, key.list ?? [key])));
}

function comparison(source: Source): Expression {
  const left = concatenation(source);
  const operator = take(source, source.isPrinted ? /^([<>=!]=|<)/ : /^([<>=!]=|[<>])/);
  if (!operator) return left;
  const right = concatenation(source);
  return test((machine) => {
    const order = compare(left.get(machine), right.get(machine));
    return operator === '!=' ? order !== 0 : operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
  });
}

function unary(source: Source): Expression {
  const operator = take(source, /^(!|\+(?!\+)|-(?!-))/);
  if (!operator) {
    const base = stepped(source);
    return take(source, /^\^(?!=)/) ? arithmetic(base, unary(source), '^') : base;
  }
  const operand = unary(source);
  return operator === '!'
    ? test((machine) => !isTrue(operand.get(machine)))
    : arithmetic({ get: () => 0 }, operand, operator);
}

function stepped(source: Source): Expression {
  const before = take(source, /^(\+\+|--)/);
  const operand = primary(source);
  const step = before ?? (operand.place && take(source, /^(\+\+|--)/));
  if (!step) return operand;
  const place = operand.place ?? beyond();
  return {
    get(machine) {
      const target = place(machine);
      const old = toNumber(target.get());
      target.set(old + (step === '++' ? 1 : -1));
      return before ? target.get() : old;
    },
  };
}

function primary(source: Source): Expression {
  const literal = take(source, /^("(\\.|[^"\\\n])*"|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(?!\w))/);
  if (literal) {
    const value = literal.startsWith('"')
      ? unescaped(literal.slice(1, -1))
      : /^0\d/.test(literal)
        ? beyond()
        : +literal;
    return { get: () => value };
  }
  const pattern = take(source, REGEX);
  if (pattern) {
    const regex = regexOf(pattern.slice(1, -1));
    return { regex, ...test((machine) => toText(machine.field(0).get()).search(regex) >= 0) };
  }
  if (take(source, /^\$/)) {
    const number = peek(source, /^(\+\+|--)/) ? stepped(source) : primary(source);
    return assignable((machine) => machine.field(toNumber(number.get(machine))));
  }
  if (!take(source, /^\(/)) return call(source) ?? variable(source);
  const items = enclosed(source, /^\)/);
  return items.length > 1 ? { list: items, get: beyond } : { get: (items[0] ?? beyond()).get };
}

function call(source: Source): Expression | undefined {
  const name = peek(source, NAME) ?? beyond();
  const builtin = Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
  if (!builtin && !peek(source, /^\w+\(/)) return undefined;
  take(source, NAME);
  const args = take(source, /^\(/) ? enclosed(source, /^\)/) : name === 'length' ? [] : beyond();
  if (!builtin) {
    source.called.add(name);
    return { get: (machine) => callFunction(machine, source.functions.get(name) ?? beyond(), args) };
  }
  const [least, most, run] = builtin;
  return args.length < least || args.length > most ? beyond() : { get: (machine) => run(machine, ...args) };
}

export function variableName(source: Source): string {
  const name = expect(source, NAME);
  source.named.add(name);
  return isReserved(name) ? beyond() : name;
}

function variable(source: Source): Expression {
  const name = variableName(source);
  if (!take(source, /^\[/)) return { name, ...assignable((machine) => machine.scalar(name)) };
  const parts = enclosed(source, /^\]/);
  return assignable((machine) => {
    const [array, key] = [machine.array(name), keyOf(machine, parts)];
    // Naming an element creates it.
    if (!array.has(key)) array.set(key, undefined);
    return { get: () => array.get(key), set: (value) => array.set(key, value) };
  });
}
