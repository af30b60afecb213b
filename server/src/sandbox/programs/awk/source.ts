import type { Machine, Place } from './machine';
import { beyond, type Value } from './values';

/** A program while it is read. */
export interface Source {
  rest: string;
  readonly functions: Map<string, { readonly parameters: string[]; readonly body: Statement }>;
  /** Every name that is called, and every one that is used as a variable. */
  readonly called: Set<string>;
  readonly named: Set<string>;
  /** Among the arguments of `print`, where `>` redirects. */
  isPrinted: boolean;
}

export interface Expression {
  readonly get: (machine: Machine) => Value;
  readonly place?: (machine: Machine) => Place;
  /** Of a bare variable, which may be an array. */
  readonly name?: string;
  /** Of `/…/`, which on its own tests the record. */
  readonly regex?: RegExp;
  /** Of `(a, b)`. */
  readonly list?: readonly Expression[];
}

export type Statement = (machine: Machine) => 'break' | 'continue' | 'return' | void;

export const NAME = /^[A-Za-z_]\w*/;

/** A line's end is a token, so it is not skipped. */
export function peek(source: Source, token: RegExp): string | undefined {
  source.rest = source.rest.replace(/^([ \t]|\\\n|#.*)+/, '');
  return token.exec(source.rest)?.[0];
}

export function take(source: Source, token: RegExp): string | undefined {
  const found = peek(source, token);
  source.rest = source.rest.slice(found?.length);
  return found;
}

export const expect = (source: Source, token: RegExp): string => take(source, token) ?? beyond();

export const skipLines = (source: Source): void => void take(source, /^(\s|#.*)*/);
