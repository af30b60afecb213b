import { BUILTINS, OPERATORS, plain } from './builtins';
import { asText, attempt, beyond, each, type Filter, index, isTrue, type Json, members, slice } from './values';

interface Source {
  rest: string;
  /** The variables that are in scope. */
  names: readonly string[];
  readonly needs: Need[];
}

/** A piece of syntax that jq reads only from release 1.`since` on. */
export interface Need {
  readonly since: number;
  readonly syntax: string;
}

const KEYWORD =
  /^(__loc__|and|as|catch|def|elif|else|end|foreach|if|import|include|label|module|or|reduce|then|try|break)$/;

const constant =
  (value: Json): Filter =>
  () => [value];
const identity: Filter = (input) => [input];
const descendants = (input: Json): Json[] => [
  input,
  ...(input && typeof input === 'object' ? members(input).flatMap(descendants) : []),
];
const chain =
  (left: Filter, right: Filter): Filter =>
  (input, variables) =>
    each(left(input, variables), (value) => right(value, variables));

function variable(source: Source, name: string): Filter {
  if (!source.names.includes(name)) beyond();
  if (KEYWORD.test(name)) source.needs.push({ since: 7, syntax: `\`$${name}\` as a variable` });
  return (_, variables) => [variables[name] ?? null];
}

/** The part of jq's language that hooks use. Anything else throws. */
export function compile(program: string, names: readonly string[]): { filter: Filter; needs: Need[] } {
  const source = { rest: program, names, needs: [] };
  const filter = pipe(source);
  expect(source, /^$/);
  return { filter, needs: source.needs };
}

function take(source: Source, token: RegExp): string | undefined {
  source.rest = source.rest.replace(/^(\s|#.*)+/, '');
  const found = token.exec(source.rest)?.[0];
  source.rest = source.rest.slice(found?.length);
  return found;
}

const expect = (source: Source, token: RegExp): string => take(source, token) ?? beyond();

function before(end: RegExp, source: Source): Filter {
  const filter = pipe(source);
  expect(source, end);
  return filter;
}

function pipe(source: Source, level = 0): Filter {
  const left = binary(source, level);
  return take(source, /^\|(?!=)/) ? chain(left, pipe(source, level)) : left;
}

function binary(source: Source, level: number): Filter {
  const operators = OPERATORS[level];
  if (!operators) return postfix(source);
  let left = binary(source, level + 1);
  for (;;) {
    const ahead = { ...source };
    const operator = operators[take(ahead, /^(\/\/(?!=)|[=!<>]=|[,<>]|[+-](?!=)|and\b|or\b)/) ?? ''];
    if (!operator) return left;
    source.rest = ahead.rest;
    left = operator(left, binary(source, level + 1));
  }
}

function postfix(source: Source): Filter {
  let filter = term(source);
  for (let next = suffix(source, filter); next; next = suffix(source, filter)) filter = next;
  const name = take(source, /^as\s+\$\w+\s*\|/)?.match(/\$(\w+)/)?.[1];
  if (!name) return filter;
  const { names } = source;
  source.names = [...names, name];
  const body = pipe(source);
  source.names = names;
  return (input, variables) => each(filter(input, variables), (value) => body(input, { ...variables, [name]: value }));
}

function suffix(source: Source, subject: Filter): Filter | undefined {
  const at = (key: Filter): Filter => plain((_, value, name) => index(value, name))(subject, key);
  const field = take(source, /^\.[A-Za-z_]\w*/);
  if (field) return at(constant(field.slice(1)));
  if (take(source, /^\."/)) return at(text(source));
  if (take(source, /^\?/)) return attempt(subject);
  const bracket = take(source, /^\.?\[/);
  if (!bracket) return undefined;
  if (bracket === '.[' && subject !== identity) source.needs.push({ since: 7, syntax: '`.a.[…]`' });
  if (take(source, /^\]/)) return chain(subject, members);
  const from = source.rest.startsWith(':') ? constant(null) : pipe(source);
  if (expect(source, /^[\]:]/) === ']') return at(from);
  const to = take(source, /^\]/) ? constant(null) : before(/^\]/, source);
  return plain((_, value, start, end) => slice(value, start, end))(subject, from, to);
}

function term(source: Source): Filter {
  const token = expect(source, /^(\.\.|(?=\.[A-Za-z_"[])|\.(?![.\d])|-?\d+(\.\d+)?|[$@]?[A-Za-z_]\w*|["([{])/);
  if (token === '' || token === '.') return identity;
  if (token === '..') return descendants;
  if (/^[-\d]/.test(token)) return constant(Number(token));
  if (token.startsWith('$')) return variable(source, token.slice(1));
  if (token === '"') return text(source);
  if (token === '(') return before(/^\)/, source);
  if (token === '{') return object(source);
  if (token === 'if') return conditional(source);
  if (token === 'try') return attempt(postfix(source), take(source, /^catch\b/) ? postfix(source) : undefined);
  if (token === '[') {
    const items = take(source, /^\]/) ? undefined : before(/^\]/, source);
    return (...call) => [items?.(...call) ?? []];
  }
  const args: Filter[] = [];
  for (let mark = take(source, /^\(/); mark && mark !== ')'; mark = expect(source, /^[;)]/)) args.push(pipe(source));
  const builtin = (BUILTINS[`${token}/${args.length}`] ?? beyond())(...args);
  return token.startsWith('@') && take(source, /^"/) ? text(source, builtin) : builtin;
}

/** A string, from after its opening quote. `format` applies to what is interpolated. */
function text(source: Source, format = identity): Filter {
  const [whole = '', literal, end] = /^((?:[^"\\]|\\[^(])*)("|\\\()/.exec(source.rest) ?? beyond();
  source.rest = source.rest.slice(whole.length);
  const start = JSON.parse(`"${literal?.replaceAll('\n', '\\n')}"`) as string;
  if (end === '"') return constant(start);
  const inserted = chain(before(/^\)/, source), format);
  return plain((_, value, rest) => start + asText(value) + asText(rest))(inserted, text(source, format));
}

function object(source: Source): Filter {
  if (take(source, /^\}/)) return constant({});
  const token = expect(source, /^(\$?[A-Za-z_]\w*|["(])/);
  const key = token === '"' ? text(source) : token === '(' ? before(/^\)/, source) : constant(token.replace('$', ''));
  const implied = token.startsWith('$') ? variable(source, token.slice(1)) : plain(index)(key);
  const value = take(source, /^:/) ? memberValue(source) : implied;
  const rest = expect(source, /^[,}]/) === ',' ? object(source) : constant({});
  return plain((_, name, own, others) => ({ [asText(name)]: own, ...(others as object) }))(key, value, rest);
}

/** Before 1.8 the value of a member is a term, or several joined by `|`: `{reason: "a" + $b}` does not compile. */
function memberValue(source: Source): Filter {
  const ahead = { ...source, needs: [] };
  const isTerm = !take({ ...source }, /^(if|try)\b/) && Boolean(postfix(ahead)) && take(ahead, /^[,}|]/);
  if (!isTerm) source.needs.push({ since: 8, syntax: 'an operator or `if` in an object without parentheses' });
  const left = binary(source, 1);
  return take(source, /^\|(?!=)/) ? chain(left, memberValue(source)) : left;
}

function conditional(source: Source): Filter {
  const condition = before(/^then\b/, source);
  const then = pipe(source);
  const next = expect(source, /^(elif|else|end)\b/);
  if (next === 'end') source.needs.push({ since: 7, syntax: '`if` without `else`' });
  const otherwise = next === 'end' ? identity : next === 'elif' ? conditional(source) : before(/^end\b/, source);
  return (...call) => each(condition(...call), (value) => (isTrue(value) ? then : otherwise)(...call));
}
