import type { ExecuteRelease, Gate, Gates, Release, StepRelease } from './gates';
import type { Situation } from './situation';

export const DEFAULT_PASS_HOURS = 24;
const HOUR_MS = 3_600_000;

/** Whether a person has opened the gate for `subject`: a path from the project's root, or a command's words. */
export function isReleased(gate: Gate, subject: string, situation: Situation): boolean {
  return (gate.releases ?? []).some((release) =>
    'step' in release ? isPassed(release, subject, situation) : isExecuting(release, situation),
  );
}

function isExecuting({ execute, prepare }: ExecuteRelease, { uses, turn }: Situation): boolean {
  const prepared = uses().findIndex((use) => use.skill === prepare);
  const executed = uses().findLastIndex((use) => use.skill === execute && use.typed && use.turn === turn);
  return turn !== undefined && prepared >= 0 && executed > prepared;
}

function isPassed({ step, hours = DEFAULT_PASS_HOURS }: StepRelease, subject: string, situation: Situation): boolean {
  const { uses, itemPasses, project, now } = situation;
  return (
    uses().some((use) => use.step === step) ||
    itemPasses().some(
      (pass) =>
        pass.step === step &&
        pass.project === project &&
        subject.includes(pass.item) &&
        now - pass.at < hours * HOUR_MS,
    )
  );
}

export function isActive(gate: Gate, { uses }: Situation): boolean {
  return gate.scope === 'everywhere' || uses().some((use) => gate.skills.includes(use.skill));
}

export const releasesIn = (gates: Gates): Release[] => gates.gates.flatMap((gate) => gate.releases ?? []);

export const passSkillOf = (gates: Gates): string => gates.passSkill ?? 'pass';

/** The skills that open a gate when typed. */
export function releasingSkills(gates: Gates): string[] {
  return [...new Set(releasesIn(gates).map((release) => ('step' in release ? passSkillOf(gates) : release.execute)))];
}

/** The skills whose invocation changes a later decision. */
export function watchedSkills(gates: Gates): string[] {
  return [
    ...new Set([
      ...gates.gates.flatMap((gate) => (gate.scope === 'skill' ? gate.skills : [])),
      ...releasesIn(gates).flatMap((release) => ('prepare' in release ? [release.prepare] : [])),
      ...releasingSkills(gates),
      ...(gates.readOnly ?? []).map((gate) => gate.skill),
    ]),
  ];
}
