import type { GateTarget } from '../hazards/danger';
import { holds, isGraverFormOf } from '../hazards/holds';
import { dangersOf } from '../hazards/match';
import type { Invocation, ParsedShell } from '../shell/invocation';
import type { Gate, Gates } from './gates';
import { isActive, isReleased } from './releases';
import type { Situation, Stop } from './situation';
import { doubtAt, stopAt } from './wording';

type CommandGate = Gate & { readonly match: GateTarget };

export const isCommandGate = (gate: Gate): gate is CommandGate => 'hazard' in gate.match || 'command' in gate.match;

export function commandStops(gates: Gates, shell: ParsedShell, situation: Situation): Stop[] {
  const active = gates.gates.filter(isCommandGate).filter((gate) => isActive(gate, situation));
  const stops = shell.invocations.flatMap((invocation) => stopsFor(invocation, active, gates, situation));
  return shell.unreadable.length ? [...stops, ...active.map(doubtAt)] : stops;
}

function stopsFor(invocation: Invocation, active: CommandGate[], gates: Gates, situation: Situation): Stop[] {
  const answers = active.map((gate) => holds(gate.match, invocation));
  const holding = active.filter((_, index) => answers[index] === 'yes');
  const words = [invocation.path, ...invocation.args].map((word) => word.value).join(' ');
  // Releasing a push does not release a forced one.
  const released = holding.filter(
    (gate) =>
      isReleased(gate, words, situation) && !dangersOf(invocation).some(({ target }) => isGraver(target, gate.match)),
  );
  // Releasing a forced push answers the gate on any push too, unless nobody may open that one.
  const isOpen = (gate: CommandGate): boolean =>
    released.includes(gate) ||
    (released.some(({ match }) => isGraver(match, gate.match)) && (gate.decision === 'ask' || !!gate.releases?.length));
  const doubtful = released.length ? [] : active.filter((_, index) => answers[index] === 'maybe');
  return [...holding.filter((gate) => !isOpen(gate)).map((gate) => stopAt(gate, gates)), ...doubtful.map(doubtAt)];
}

const isGraver = (target: GateTarget, other: GateTarget): boolean =>
  'hazard' in target && 'hazard' in other && isGraverFormOf(target.hazard, other.hazard);
