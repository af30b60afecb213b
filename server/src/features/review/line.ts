import type { Location } from '../../text/source-file';

/** Why a line deserves a look, the gravest first. */
const MARKS = [
  'destructive',
  'broad',
  'arguments',
  'hidden code',
  'secrets',
  'network',
  'home',
  'writes',
  'runs',
] as const;
export type Mark = (typeof MARKS)[number];

export interface ReviewLine extends Location {
  /** The author's text. */
  readonly text: string;
  readonly marks: readonly Mark[];
  /** Plain sentences, which may quote the author too. */
  readonly note: string;
}

/** One thing that code does, at an offset in that code. */
export interface Effect {
  readonly mark: Mark;
  readonly offset: number;
  readonly note?: string;
}

/** Each mark and each note once. */
export function summed(effects: readonly Omit<Effect, 'offset'>[]): Pick<ReviewLine, 'marks' | 'note'> {
  return {
    marks: MARKS.filter((mark) => effects.some((effect) => effect.mark === mark)),
    note: [...new Set(effects.flatMap(({ note }) => note ?? []))].join(' '),
  };
}
