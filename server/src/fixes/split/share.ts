import type { Skill } from '../../skill/skill';
import { textOf, type Span } from '../../text/span';
import type { Cut } from './cut';
import { holdsAny, isReferenceSection, spanOfSteps, type Part } from './parts';
import { isFollowUp, isPreparation, statesRule } from './titles';

export type Half = 'prepare' | 'execute';

/** A stretch of the body, and where it goes. */
export interface Share {
  readonly span: Span;
  readonly to: Half | 'both';
}

/** The whole body in order, with no gap: steps go to one half, and the text that they share goes to both. */
export function shareOut(skill: Skill, cut: Cut): Share[] {
  const halves = new Map<Part, Half>([
    ...cut.before.map((step) => [step, 'prepare'] as const),
    ...cut.after.map((step) => [step, 'execute'] as const),
  ]);
  const shares = (part: Part): Share[] => {
    if (!cut.containers.includes(part)) return [{ span: part.span, to: halves.get(part) ?? aside(skill, cut, part) }];
    const heading = { start: part.span.start, end: part.children[0]?.span.start ?? part.span.end };
    return [{ span: heading, to: 'both' }, ...part.children.flatMap(shares)];
  };
  return cut.containers.slice(0, 1).flatMap(shares);
}

export const spansOf = (shares: readonly Share[], ...to: Share['to'][]): Span[] =>
  shares.filter((share) => to.includes(share.to)).map(({ span }) => span);

/** Where text outside the steps goes. In doubt, to both: a rule that one half lacks is worse than a repeat. */
function aside(skill: Skill, cut: Cut, part: Part): Share['to'] {
  if (isReferenceSection(part)) return 'both';
  const isSection = part.kind === 'section';
  if (part.span.start < cut.after[0].span.start) return isSection && isPreparation(part.title) ? 'prepare' : 'both';
  if (holdsAny(part, cut.commands)) return 'execute';
  if (isSection) return isFollowUp(part.title) ? 'execute' : 'both';
  const closing = cut.containers
    .flatMap(({ children }) => children)
    .filter(({ kind, span }) => kind !== 'section' && span.start >= spanOfSteps(cut.after).end);
  return closing.some(({ span }) => statesRule(textOf(skill.file.text, span))) ? 'both' : 'execute';
}
