import { remembered } from '../../text/memo';
import type { Hook } from '../hooks-in-force';
import type { Project } from '../project';
import { bashismFlaws, inputFlaws, lostExitFlaws, usesDash } from './code-flaws';
import { refusalByExitOne } from './exit-one';
import type { Flaw } from './flaw';
import { registrationFlaws } from './registration-flaws';
import { startFlaws } from './start-flaws';

/** What keeps a guard from blocking, as far as reading shows it. */
interface WrittenFlaws {
  readonly registration: readonly Flaw[];
  /** Likely, not certain: a run in which the hook works outweighs them. */
  readonly running: readonly Flaw[];
}

const flaws = new WeakMap<Hook, WrittenFlaws>();

export const writtenFlaws = (hook: Hook, project: Project): WrittenFlaws =>
  remembered(flaws, hook, () => ({
    registration: registrationFlaws(hook, project),
    running: [
      ...startFlaws(hook, project),
      ...inputFlaws(hook, project),
      ...lostExitFlaws(hook, project),
      ...refusalByExitOne(hook, project),
      ...(usesDash(project) ? bashismFlaws(hook, project) : []),
    ],
  }));
