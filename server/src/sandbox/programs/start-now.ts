import { posix } from 'node:path';
import { type Exit, type Process, unsupported } from '../simulation';
import { findProgram } from './find-program';
import { git } from './git';
import { SMALL_PROGRAMS } from './small-programs';

/**
 * A child of Python or Node, which cannot wait for a shell. `line` is the words, or a shell's line of plain words.
 * Undefined if this machine has no such program.
 */
export function startNow(parent: Process, line: string | readonly string[], cwd: string): Exit | undefined {
  const plain = typeof line === 'string' ? line.replace(/ 2> ?\/dev\/null$/, '') : '';
  const argv = typeof line === 'string' ? plain.trim().split(/ +/) : line;
  const child = { ...parent, argv, cwd: posix.resolve(parent.cwd, cwd) };
  const [name = ''] = argv;
  if (/[^\w ./=-]/.test(plain) || /[/=]/.test(name)) unsupported(child);
  const path = findProgram(name, child);
  if (path === undefined && typeof line !== 'string') return undefined;
  if (path === undefined || parent.simulation.files.isReadable(path)) unsupported(child);
  return (name === 'git' ? git : (Object.hasOwn(SMALL_PROGRAMS, name) && SMALL_PROGRAMS[name]) || unsupported)(child);
}
