import { posix } from 'node:path';
import { fileError } from './host-files';
import { drain, type Process } from './simulation';

export const isStdinPath = (path: string): boolean => /^\/(dev\/stdin|dev\/fd\/0|proc\/self\/fd\/0)$/.test(path);

/** Opens the process's input again by its path, which Linux refuses for the socket that Claude Code gives a hook. */
export function reopenStdin({ stdin, simulation }: Process): string {
  if (!stdin.isPayload) return drain(stdin);
  if (process.platform !== 'linux') simulation.giveUp('it reads /dev/stdin, which was only observed on Linux');
  throw fileError('ENXIO', '/dev/stdin');
}

/** The text of a file named on a command line. Throws an error with a `code` if the real program could not read it. */
export function readOperand(running: Process, operand: string): string {
  if (operand === '-') return drain(running.stdin);
  if (isStdinPath(operand)) return reopenStdin(running);
  return running.simulation.files.read(posix.resolve(running.cwd, operand)).toString();
}
