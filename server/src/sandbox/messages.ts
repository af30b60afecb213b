import type { HookCall, HookRun } from '../coverage/hook-run';

export interface Request {
  readonly call: HookCall;
  readonly unsaved: ReadonlyMap<string, string>;
}

/** Reads are reported as they happen, so that a hook that had to be stopped is still run again once it is edited. */
export type Report = { readonly read: string } | { readonly ending: Ending } | { readonly fault: string };

export type Ending = WithoutFiles<HookRun>;

type WithoutFiles<Run> = Run extends unknown ? Omit<Run, 'filesRead'> : never;
