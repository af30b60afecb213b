import type { Action } from './action';

/** In the order of the editor's menu. */
export const ACTIONS: readonly Action[] = [];
