import { isDeepStrictEqual } from 'node:util';
import { perlPattern } from '../perl-patterns';
import {
  asText,
  beyond,
  fail,
  type Filter,
  index,
  isObject,
  isTrue,
  type Json,
  members,
  string,
  typeOf,
} from './values';

type Builtin = (...args: Filter[]) => Filter;

/** A builtin whose arguments are plain values. */
export const plain =
  (compute: (input: Json, ...args: Json[]) => Json): Builtin =>
  (...args) =>
  (input, variables) =>
    args
      .reduce<Json[][]>(
        (rows, arg) => rows.flatMap((row) => arg(input, variables).map((value) => [...row, value])),
        [[]],
      )
      .map((values) => compute(input, ...values));

function regex(pattern: Json, flags: Json = null, more = ''): RegExp {
  const [, ignoresCase, body = ''] = /^(\(\?i\))?(.*)$/s.exec(string(pattern)) ?? [];
  const letters = string(flags ?? '') + (ignoresCase ? 'i' : '') + more;
  return new RegExp(
    (/^[gi]*$/.test(letters) ? perlPattern(body) : undefined) ?? beyond(),
    [...new Set(letters)].join(''),
  );
}

const test = plain((input, pattern, flags) => regex(pattern, flags).test(string(input)));
const replace =
  (more: string): Builtin =>
  (pattern, text, ...flags) =>
    plain((input, from, to, letters) =>
      string(input).replace(regex(from, letters, more), (...match) =>
        typeof match.at(-1) === 'object' ? beyond() : string(to),
      ),
    )(pattern, text, ...flags);

function contains(whole: Json, part: Json): boolean {
  if (typeOf(whole) !== typeOf(part))
    fail(`${typeOf(whole)} and ${typeOf(part)} cannot have their containment checked`);
  return typeof whole === 'string' ? whole.includes(string(part)) : beyond();
}

function length(value: Json): number {
  if (typeof value === 'boolean') fail('boolean has no length');
  return typeof value === 'string'
    ? [...value].length
    : typeof value === 'number'
      ? Math.abs(value)
      : members(value ?? []).length;
}

const each: Filter = members;
const same: Filter = (input) => [input];
const outcomes = (source: Filter, condition: Filter, ...call: Parameters<Filter>): boolean[] =>
  source(...call).flatMap((value) => condition(value, call[1]).map(isTrue));
const any =
  (source: Filter, condition: Filter): Filter =>
  (...call) => [outcomes(source, condition, ...call).includes(true)];
const all =
  (source: Filter, condition: Filter): Filter =>
  (...call) => [!outcomes(source, condition, ...call).includes(false)];
const cell = (value: Json): string => (value === null ? '' : typeof value === 'object' ? beyond() : asText(value));
const quoted = (value: Json): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "'\\''")}'` : cell(value ?? 'null');
const TSV_ESCAPES: Partial<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r', '\\': '\\\\' };

/** By name and number of arguments. */
export const BUILTINS: Partial<Record<string, Builtin>> = {
  'empty/0': () => () => [],
  'null/0': plain(() => null),
  'true/0': plain(() => true),
  'false/0': plain(() => false),
  'not/0': plain((input) => !isTrue(input)),
  'type/0': plain(typeOf),
  'length/0': plain(length),
  'tostring/0': plain(asText),
  'tojson/0': plain((input) => JSON.stringify(input)),
  'keys/0': plain((input) => (isObject(input) ? Object.keys(input).sort() : beyond())),
  'first/0': plain((input) => index(input, 0)),
  'last/0': plain((input) => index(input, -1)),
  'to_entries/0': plain((input) =>
    Object.entries(isObject(input) ? input : beyond()).map(([key, value]) => ({ key, value })),
  ),
  'now/0': plain(() => Date.now() / 1000),
  'todate/0': plain((input) => new Date(Number(input) * 1000).toISOString().replace(/\.\d+/, '')),
  'env/0': () => (_, variables) => [variables.ENV ?? null],
  'ascii_downcase/0': plain((input) => string(input).replace(/[A-Z]/g, (letter) => letter.toLowerCase())),
  'ascii_upcase/0': plain((input) => string(input).replace(/[a-z]/g, (letter) => letter.toUpperCase())),
  'strings/0': () => (input) => (typeof input === 'string' ? [input] : []),
  'objects/0': () => (input) => (isObject(input) ? [input] : []),
  'values/0': () => (input) => (input === null ? [] : [input]),
  'error/1': plain((_, message) => fail(asText(message ?? beyond()))),
  'select/1': (condition) => (input, variables) =>
    condition(input, variables).flatMap((value) => (isTrue(value) ? [input] : [])),
  'map/1': (filter) => (input, variables) => [members(input).flatMap((value) => filter(value, variables))],
  'first/1':
    (filter) =>
    (...call) =>
      filter(...call).slice(0, 1),
  'any/0': () => any(each, same),
  'any/1': (condition) => any(each, condition),
  'any/2': any,
  'all/0': () => all(each, same),
  'all/1': (condition) => all(each, condition),
  'all/2': all,
  'IN/1': (source) => (input, variables) => [source(input, variables).some((value) => isDeepStrictEqual(value, input))],
  'has/1': plain((input, key) => (isObject(input) ? Object.hasOwn(input, string(key)) : beyond())),
  'contains/1': plain(contains),
  'startswith/1': plain((input, start) => string(input).startsWith(string(start))),
  'endswith/1': plain((input, end) => string(input).endsWith(string(end))),
  'ltrimstr/1': plain((input, start) =>
    typeof input === 'string' && input.startsWith(string(start)) ? input.slice(string(start).length) : input,
  ),
  'split/1': plain((input, separator) => (string(input) ? string(input).split(string(separator)) : [])),
  'join/1': plain((input, separator) => members(input).map(cell).join(string(separator))),
  'test/1': test,
  'test/2': test,
  'sub/2': replace(''),
  'sub/3': replace(''),
  'gsub/2': replace('g'),
  'gsub/3': replace('g'),
  '@text/0': plain(asText),
  '@json/0': plain((input) => JSON.stringify(input)),
  '@base64/0': plain((input) => Buffer.from(asText(input)).toString('base64')),
  '@sh/0': plain((input) => (Array.isArray(input) ? input : [input]).map(quoted).join(' ')),
  '@tsv/0': plain((input) =>
    (Array.isArray(input) ? input : beyond())
      .map((value) => cell(value).replace(/[\t\n\r\\]/g, (found) => TSV_ESCAPES[found] ?? found))
      .join('\t'),
  ),
};

function add(_: Json, left: Json, right: Json): Json {
  if (left === null || right === null) return left ?? right;
  if (typeOf(left) !== typeOf(right) || typeof left === 'boolean')
    fail(`${typeOf(left)} and ${typeOf(right)} cannot be added`);
  if (Array.isArray(left)) return left.concat(right);
  if (isObject(left) && isObject(right)) return { ...left, ...right };
  return typeof left === 'string' ? left + string(right) : Number(left) + Number(right);
}

const numeric = (compute: (left: number, right: number) => Json): Builtin =>
  plain((_, left, right) => (typeof left === 'number' && typeof right === 'number' ? compute(left, right) : beyond()));

const logical =
  (decisive: boolean): Builtin =>
  (left, right) =>
  (...call) =>
    left(...call).flatMap((value) => (isTrue(value) === decisive ? [decisive] : right(...call).map(isTrue)));

/** From the loosest binding to the tightest, after `|`. */
export const OPERATORS: readonly Partial<Record<string, Builtin>>[] = [
  {
    ',':
      (left, right) =>
      (...call) => [...left(...call), ...right(...call)],
  },
  {
    '//':
      (left, right) =>
      (...call) => {
        const present = left(...call).filter(isTrue);
        return present.length ? present : right(...call);
      },
  },
  { or: logical(true) },
  { and: logical(false) },
  {
    '==': plain((_, left, right) => isDeepStrictEqual(left, right)),
    '!=': plain((_, left, right) => !isDeepStrictEqual(left, right)),
    '<': numeric((left, right) => left < right),
    '>': numeric((left, right) => left > right),
    '<=': numeric((left, right) => left <= right),
    '>=': numeric((left, right) => left >= right),
  },
  { '+': plain(add), '-': numeric((left, right) => left - right) },
];
