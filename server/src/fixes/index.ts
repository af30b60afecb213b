import type { Action } from './action';
import { hook } from './hook';
import { permission } from './permission';
import { stepGate } from './step-gate';
import { harden } from './harden';
import { updateGuard } from './update-guard';

/** In the order of the editor's menu. */
export const ACTIONS: readonly Action[] = [hook, permission, stepGate, harden, updateGuard];
