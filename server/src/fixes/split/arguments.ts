import type { Skill } from '../../skill/skill';
import type { TextEdit } from '../../text/edits';
import { contains, spanAt, type Span } from '../../text/span';

/** How the skill's arguments travel from prepare to execute. */
export interface Passing {
  /** What follows `/NAME-execute`, ahead of any values. */
  readonly words: readonly string[];
  /** Each argument has a quoted place of its own, so that a value never lands in one that was left out. */
  readonly inSlots: boolean;
  /** For execute's text. */
  readonly edits: readonly TextEdit[];
}

interface Substitution {
  readonly span: Span;
  /** Undefined for all of the arguments. */
  readonly position?: number;
}

/** Claude Code spares `\$1`, prices and the simplest awk program. */
const SUBSTITUTION =
  /(?<!\\)\$(?:ARGUMENTS(?:\[(\d{1,2})\])?|(\d)(?!\w|\.\d|,\d{3})(?<!awk(?: -F ?\S{1,8})? '\{ ?print [^'{}]{1,80})|([A-Za-z_]\w*))/g;

export function passingOf(skill: Skill, execute: readonly Span[], hasValues: boolean): Passing {
  const used = substitutionsIn(skill, execute);
  if (!hasValues || !used.length) {
    return { words: takesArguments(skill) ? ['$ARGUMENTS'] : [], inSlots: false, edits: [] };
  }
  const count = used.reduce((most, { position = -1 }) => Math.max(most, position + 1), 0);
  const slots = Array.from({ length: count }, (_, index) => `"$ARGUMENTS[${index}]"`);
  const wholes = used.filter(({ position }) => position === undefined);
  return {
    words: wholes.length ? [...slots, '"$ARGUMENTS"'] : slots,
    inSlots: true,
    edits: wholes.map(({ span }) => ({ span, text: `$ARGUMENTS[${count}]` })),
  };
}

export function takesArguments(skill: Skill): boolean {
  const { frontmatter, file } = skill;
  return (
    frontmatter.fields.some(({ key }) => key === 'argument-hint' || key === 'arguments') ||
    substitutionsIn(skill, [{ start: frontmatter.bodyStart, end: file.text.length }]).length > 0
  );
}

export function substitutionsIn({ file, frontmatter }: Skill, within: readonly Span[]): Substitution[] {
  const matches = file.text.matchAll(SUBSTITUTION);
  return Array.from(matches).flatMap(({ 0: whole, 1: index, 2: digit, 3: name, index: start }) => {
    const written = index ?? digit;
    const position = name ? frontmatter.argumentNames.indexOf(name) : written ? Number(written) : undefined;
    const counts = position !== -1 && within.some((span) => contains(span, start));
    return counts ? [{ span: spanAt(start, whole.length), position }] : [];
  });
}
