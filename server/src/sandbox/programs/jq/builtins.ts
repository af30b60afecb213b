import { isDeepStrictEqual } from 'node:util';
import { perlPattern } from '../perl-patterns';
import {
  asText,
  beyond,
  each,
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
    (/^[gi]*$/.test(letters) && !body.includes('\\K') ? perlPattern(body) : undefined) ?? beyond(),
    [...new Set(letters)].join(''),
  );
}

const test = plain((input, pattern, flags) => regex(pattern, flags).test(string(input)));
const matchesOf = (input: Json, pattern: Json, flags?: Json): RegExpExecArray[] => [
  ...string(input).matchAll(regex(pattern, flags, 'g')),
];
const captures = ({ groups }: RegExpExecArray): Json =>
  Object.fromEntries(Object.entries(groups ?? {}).map(([name, text]) => [name, text ?? null]));

/** The replacement is a filter, whose input is the named groups. */
const replace =
  (isGlobal: boolean): Builtin =>
  (pattern, text, ...flags) =>
  (subject, variables) =>
    plain((input, from, letters = null) => {
      const isRepeated = isGlobal || string(letters ?? '').includes('g');
      const matches = matchesOf(input, from, letters).slice(0, isRepeated ? undefined : 1);
      // jq 1.6 never gets past an empty match.
      if (isRepeated && matches.some(([found]) => !found)) beyond();
      return matches.reduceRight((whole, match) => {
        const [to = null, ...more] = text(captures(match), variables);
        return more.length
          ? beyond()
          : whole.slice(0, match.index) + string(to) + whole.slice(match.index + match[0].length);
      }, string(input));
    })(pattern, ...flags)(subject, variables);

/** A builtin with any number of results, whose arguments are plain values. */
const several =
  (compute: (input: Json, ...args: Json[]) => Json[]): Builtin =>
  (...args) =>
  (...call) =>
    plain(compute)(...args)(...call).flatMap(members);

function splitBy(input: Json, pattern: Json, flags?: Json): string[] {
  const gaps = matchesOf(input, pattern, flags);
  const starts = [0, ...gaps.map((gap) => gap.index + (gap[0].length || beyond()))];
  return starts.map((start, place) => string(input).slice(start, gaps[place]?.index));
}

function position(input: Json, part: Json): Json {
  const isText = typeof input === 'string' && typeof part === 'string' && part !== '' && /^[\0-~]*$/.test(input);
  const found = isText
    ? input.indexOf(part)
    : Array.isArray(input) && !Array.isArray(part)
      ? input.findIndex((item) => isDeepStrictEqual(item, part))
      : beyond();
  return found < 0 ? null : found;
}

const list = (value: Json): Json[] => (Array.isArray(value) ? value : beyond());
const texts = (value: Json): string[] => list(value).map((item) => (typeof item === 'string' ? item : beyond()));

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
  'any/0': () => any(members, same),
  'any/1': (condition) => any(members, condition),
  'any/2': any,
  'all/0': () => all(members, same),
  'all/1': (condition) => all(members, condition),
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
  'rtrimstr/1': plain((input, end) =>
    typeof input === 'string' && input.endsWith(string(end))
      ? input.slice(0, input.length - string(end).length)
      : input,
  ),
  'getpath/1': plain((input, path) => list(path).reduce(index, input)),
  'index/1': plain(position),
  'keys_unsorted/0': plain((input) => (isObject(input) ? Object.keys(input) : beyond())),
  'add/0': plain((input) => members(input).reduce((sum, item) => add(null, sum, item), null)),
  'reverse/0': plain((input) => [...list(input)].reverse()),
  'sort/0': plain((input) => texts(input).sort()),
  'unique/0': plain((input) => [...new Set(texts(input))].sort()),
  'fromjson/0': plain((input) => JSON.parse(string(input)) as Json),
  'tonumber/0': plain((input) => (/^-?\d+$/.test(asText(input)) ? Number(input) : beyond())),
  'split/2': plain(splitBy),
  'splits/1': several(splitBy),
  'capture/1': several((input, pattern) => matchesOf(input, pattern).slice(0, 1).map(captures)),
  'scan/1': several((input, pattern) =>
    matchesOf(input, pattern).map(([found, ...groups]) =>
      groups.length ? groups.map((text) => text ?? null) : found || beyond(),
    ),
  ),
  'test/1': test,
  'test/2': test,
  'sub/2': replace(false),
  'sub/3': replace(false),
  'gsub/2': replace(true),
  'gsub/3': replace(true),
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
      (...call) =>
        each([left, right], (side) => side(...call)),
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
