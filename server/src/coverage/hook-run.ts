/** One start of a command hook, as Claude Code would make it. Plain data, so that it can be a cache key. */
export interface HookCall {
  /** A line for `/bin/sh -c`; with `args`, the program to start directly. */
  readonly command: string;
  readonly args?: readonly string[];
  readonly cwd: string;
  /** `CLAUDE_PROJECT_DIR` and the like. */
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: string;
  readonly timeoutSeconds: number;
  /** The only folders that a simulation may read: the project and the Claude config folder. */
  readonly readable: readonly string[];
}

export type HookRun = { readonly filesRead: readonly string[] } & (
  | { readonly outcome: 'exited'; readonly exitCode: number; readonly stdout: string; readonly stderr: string }
  | { readonly outcome: 'timed-out' }
  | { readonly outcome: 'unknown'; readonly reason: string }
);

/** Analysis is synchronous over these cached results. */
export interface HookRuns {
  /** Asking for a run that is not cached starts it. Until it ends, the answer is the last one, or undefined. */
  simulated(call: HookCall): HookRun | undefined;
  /** The stored result of really running this call, while the hook's files are unchanged. */
  proved(call: HookCall): HookRun | undefined;
}
