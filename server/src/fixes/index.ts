import type { Action } from './action';
import { askQuestion } from './ask-question';
import { loadTimeStep } from './load-time-step';
import { split } from './split/split';
import { hook } from './hook';
import { permission } from './permission';
import { stepGate } from './step-gate';
import { harden } from './harden';
import { updateGuard } from './update-guard';
import { readOnly } from './read-only';
import { removeGate } from './remove-gate';

/** In the order of the editor's menu. */
export const ACTIONS: readonly Action[] = [
  loadTimeStep,
  hook,
  permission,
  split,
  askQuestion,
  stepGate,
  harden,
  updateGuard,
  readOnly,
  removeGate,
];
