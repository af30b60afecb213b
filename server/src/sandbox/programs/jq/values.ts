export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Variables = Readonly<Record<string, Json>>;

/** A compiled piece of a jq program: any number of results for one input. */
export type Filter = (input: Json, variables: Variables) => Json[];

/** An error that the real jq raises too. Any other error means that the program is not simulated. */
export class JqError extends Error {}

export function fail(message: string): never {
  throw new JqError(message);
}

/** `flatMap`. The real jq would print the results that came before an error, which are lost here. */
export function each<Item>(items: readonly Item[], results: (item: Item) => Json[]): Json[] {
  const found: Json[] = [];
  try {
    for (const item of items) found.push(...results(item));
  } catch (error) {
    throw error instanceof JqError && found.length ? beyond() : error;
  }
  return found;
}

export function beyond(): never {
  throw new Error('Not simulated.');
}

export const typeOf = (value: Json): string =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
export const isTrue = (value: Json): boolean => value !== null && value !== false;
export const isObject = (value: Json): value is Record<string, Json> => typeOf(value) === 'object';
export const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));
export const string = (value: Json): string =>
  typeof value === 'string' ? value : fail(`${typeOf(value)} is not a string`);

export function members(value: Json): Json[] {
  return value !== null && typeof value === 'object'
    ? Object.values(value)
    : fail(`Cannot iterate over ${typeOf(value)}`);
}

export function index(value: Json, key: Json): Json {
  if (value === null) return null;
  if (isObject(value) && typeof key === 'string') return Object.hasOwn(value, key) ? (value[key] ?? null) : null;
  if (Array.isArray(value) && typeof key === 'number') return value.at(key) ?? null;
  return Array.isArray(key) ? beyond() : fail(`Cannot index ${typeOf(value)} with ${JSON.stringify(key)}`);
}

export function slice(value: Json, from: Json, to: Json): Json {
  const range = [Number(from), to === null ? undefined : Number(to)] as const;
  if (typeof value === 'string') return [...value].slice(...range).join('');
  return value === null ? null : Array.isArray(value) ? value.slice(...range) : fail(`Cannot slice ${typeOf(value)}`);
}

/** The results of `filter`, or those of `instead` if it raises an error. */
export const attempt =
  (filter: Filter, instead?: Filter): Filter =>
  (input, variables) => {
    try {
      return filter(input, variables);
    } catch (error) {
      if (!(error instanceof JqError)) throw error;
      return instead?.(error.message, variables) ?? [];
    }
  };
