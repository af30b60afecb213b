import { createFiles, type Files } from './files';
import { SANDBOX_LIMITS } from './limits';
import type { Ending, Request } from './messages';

/** What all the processes of one hook share. */
export interface Simulation {
  readonly files: Files;
  /** Once set, this is the result, whatever the hook does to hide the failure. */
  readonly ending: Ending | undefined;
  readonly giveUp: (reason: string) => never;
  /** Throws if the simulation has already ended. */
  readonly check: () => void;
  /** Time passes only on paper. */
  readonly sleep: (seconds: number) => void;
  /** Counts bytes that are kept in memory. */
  readonly spend: (bytes: number) => void;
}

/** A stream that a parent shares with its children: what one reads is gone for the next. */
export interface Input {
  rest: string;
  /** Claude Code's own socket, which cannot be opened again as `/dev/stdin`. */
  readonly isPayload?: boolean;
}

export interface Process {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: Input;
  /** The shell that is starting it, which runs a script that has no `#!` line itself. */
  readonly shell?: string;
  /** The file on this machine that a stand-in takes the place of. */
  readonly program?: string;
  readonly simulation: Simulation;
}

export interface Exit {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

export type Program = (process: Process) => Exit | Promise<Exit>;

export function createSimulation({ call, unsaved }: Request, onRead: (path: string) => void): Simulation {
  let ending: Ending | undefined;
  let [seconds, bytes] = [0, 0];
  const end = (how: Ending): never => {
    ending ??= how;
    throw new Error('The simulation has ended.');
  };
  const giveUp = (reason: string): never => end({ outcome: 'unknown', reason });
  const spend = (more: number): void => {
    if ((bytes += more) > SANDBOX_LIMITS.dataBytes) giveUp('it handles more data than a simulation may');
  };
  return {
    files: createFiles({ readable: call.readable, unsaved, onRead, giveUp, spend }),
    get ending() {
      return ending;
    },
    giveUp,
    check: () => void (ending && end(ending)),
    sleep: (more) => void ((seconds += more) >= call.timeoutSeconds && end({ outcome: 'timed-out' })),
    spend,
  };
}

export const success = (stdout = ''): Exit => ({ exitCode: 0, stdout, stderr: '' });

export const failure = (exitCode: number, message = ''): Exit => ({
  exitCode,
  stdout: '',
  stderr: message && `${message}\n`,
});

export function drain(input: Input): string {
  const { rest } = input;
  input.rest = '';
  return rest;
}

/** Gives up on a command line that the simulation does not know. */
export const unsupported = ({ argv, simulation }: Process): never =>
  simulation.giveUp(`it runs \`${argv.join(' ').replace(/\s+/g, ' ').slice(0, 60)}\`, which is not simulated`);
