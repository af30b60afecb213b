import { programsOf } from '../hazards/programs';
import { WRAPPERS } from '../shell/wrappers';
import { isCommandGate } from './command-gates';
import type { Gates } from './gates';
import { GUARD_FILE, STATE_NAME } from './layout';
import { isPathGate } from './path-gates';
import { lettersOf } from './shortcut';

/** Words of which a plain command must hold one to be stopped; undefined where any command may be. */
export function triggersOf(gates: Gates): string[] | undefined {
  if (gates.harden || gates.readOnly?.length || gates.projects?.length || gates.gates.some(isPathGate))
    return undefined;
  const interpreters = WRAPPERS.filter(({ rest }) => rest === 'script' || rest === 'code' || rest === 'input');
  const names = [
    ...gates.gates.filter(isCommandGate).flatMap(({ match }) => programsOf(match)),
    ...interpreters.flatMap(({ command }) => command.split(' ', 1)[0]?.split('|') ?? []).filter((name) => name !== '.'),
    ...[STATE_NAME, GUARD_FILE, 'claude'],
  ];
  const words = names.map((name) => lettersOf(name)[0]);
  return words.every((word) => word !== undefined) ? [...new Set(words)] : undefined;
}
