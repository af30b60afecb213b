import { expression, isReserved } from './expressions';
import type { Machine } from './machine';
import { expect, NAME, peek, skipLines, type Source, type Statement, take } from './source';
import { block, printRecord } from './statements';
import { beyond, isTrue } from './values';

export type Program = Record<'begin' | 'main' | 'end', Statement[]>;

/** The language that every awk has, less `getline`, pipes and files. Anything else throws. */
export function compile(text: string): Program {
  const source: Source = { rest: text, functions: new Map(), called: new Set(), named: new Set(), isPrinted: false };
  const program: Program = { begin: [], main: [], end: [] };
  while (take(source, /^([\s;]|#.*)*/) !== undefined && source.rest) {
    const special = take(source, /^(BEGIN|END)[ \t]*\{/);
    if (special) program[special.startsWith('B') ? 'begin' : 'end'].push(block(source));
    else if (take(source, /^function\b/)) define(source);
    else program.main.push(rule(source));
  }
  const isDefined = (name: string): boolean => source.functions.has(name);
  return [...source.called].every(isDefined) && ![...source.named].some(isDefined) ? program : beyond();
}

function define(source: Source): void {
  const name = expect(source, NAME);
  const parameters: string[] = expect(source, /^\([\w\s,]*\)/).match(/\w+/g) ?? [];
  if ([name, ...parameters].some(isReserved) || source.functions.has(name)) beyond();
  skipLines(source);
  expect(source, /^\{/);
  source.functions.set(name, { parameters, body: block(source) });
}

function rule(source: Source): Statement {
  const from = peek(source, /^\{/) ? undefined : expression(source);
  const to = take(source, /^,\s*/) ? expression(source) : undefined;
  const action = take(source, /^\{/)
    ? block(source)
    : peek(source, /^([;\n]|$)/) === undefined
      ? beyond()
      : printRecord;
  let isOpen = false;
  return (machine: Machine) => {
    if (!isOpen && from && !isTrue(from.get(machine))) return;
    isOpen = to !== undefined && !isTrue(to.get(machine));
    if (action(machine)) beyond();
  };
}
