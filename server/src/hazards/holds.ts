import type { Invocation } from '../shell/invocation';
import { matchesIn, matchesOf } from './calls';
import { hazardById, listingOf } from './catalogue';
import type { GateTarget } from './danger';
import { isWildcard, termsOf } from './form';
import type { Answer } from './hazard';
import { matchPattern, readPattern } from './pattern';
import { programsOf } from './programs';

export { patternFor } from './pattern';

/** Whether a gate on the target holds the command. `maybe`: the text leaves its verb, or its program, open. */
export function holds(target: GateTarget, invocation: Invocation): Answer {
  if ('tool' in target) return 'no';
  const hasUnknownProgram = !invocation.path.resolved && /^[$`]|[)`]$/.test(invocation.program);
  if ('command' in target) {
    const answer = matchPattern(target, invocation);
    const pattern = answer === 'no' && hasUnknownProgram && readPattern(target.command);
    if (!pattern || pattern.args.length === 0) return answer;
    return matchPattern(target, { ...invocation, program: pattern.program }) === 'yes' ? 'maybe' : 'no';
  }
  const isHeld = (id: string): boolean => id === target.hazard || isGraverFormOf(id, target.hazard);
  const matches = matchesOf(invocation).filter(({ hazard }) => isHeld(hazard.id));
  if (matches.length > 0) return matches.some(({ answer }) => answer === 'yes') ? 'yes' : 'maybe';
  if (!hasUnknownProgram) return 'no';

  const fitsGatedProgram = programsOf(target).some((program) => {
    const listing = listingOf(program);
    return (listing ? matchesIn(listing, { ...invocation, program }) : []).some(
      ({ hazard, form, answer }) => isHeld(hazard.id) && answer === 'yes' && (hazard.when ?? hasVerb(form)),
    );
  });
  return fitsGatedProgram ? 'maybe' : 'no';
}

const hasVerb = (form: string): boolean => termsOf(form).verbs.some(([verb]) => !isWildcard(verb));

/** Whether a gate on `otherId` holds `hazardId` too, as one on `git push` holds a forced push. */
export const isGraverFormOf = (hazardId: string, otherId: string): boolean =>
  hazardById(hazardId)?.graverThan === otherId;
