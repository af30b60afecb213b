import { isInside, relative, resolve } from '../workspace/paths';
import type { Gate, Gates, PathMatch } from './gates';
import { matchesGlob } from './glob';
import { isActive, isReleased } from './releases';
import type { Situation, Stop } from './situation';
import { doubtAt, stopAt } from './wording';
import { mayBeSame, type Write } from './writes';

type PathGate = Gate & { readonly match: PathMatch };

export const isPathGate = (gate: Gate): gate is PathGate => 'path' in gate.match;

export function pathStops(gates: Gates, writes: () => readonly Write[], situation: Situation): Stop[] {
  const roots = (): string[] => [situation.project, situation.realPath(situation.project)];
  return gates.gates
    .filter(isPathGate)
    .filter((gate) => isActive(gate, situation))
    .flatMap((gate) =>
      writes().flatMap((write) => {
        const root = roots().find((each) => isInside(each, write.path)) ?? situation.project;
        const answer = holdsWrite(gate.match, write, root, situation);
        const known = relative(root, write.path).split('*', 1)[0] ?? '';
        if (answer === 'no' || isReleased(gate, known, situation)) return [];
        return answer === 'yes' ? stopAt(gate, gates) : doubtAt(gate);
      }),
    );
}

function holdsWrite(
  { path: glob, on }: PathMatch,
  write: Write,
  root: string,
  situation: Situation,
): 'yes' | 'maybe' | 'no' {
  const fold = (text: string): string => (situation.ignoresCase ? text.toLowerCase() : text);
  const [pattern, path, project] = [glob, write.path, root].map(fold) as [string, string, string];
  const isMatch = isInside(project, path) && matchesGlob(relative(project, path), glob, situation.ignoresCase);
  if (!write.isOpen) {
    return isMatch && (!on || on === (situation.kindAt(write.path) ? 'edit' : 'create')) ? 'yes' : 'no';
  }
  if (isMatch && !on) return 'yes';
  return mayBeSame(path, resolve(project, pattern.replace(/\*\*\/|[?[{(].*/g, '*'))) ? 'maybe' : 'no';
}
