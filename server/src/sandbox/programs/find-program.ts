import { posix } from 'node:path';
import type { Process } from '../simulation';

/** Where `PATH` leads on this machine. A name with a slash is its own answer, whether or not it exists. */
export function findProgram(name: string, { cwd, env, simulation }: Process): string | undefined {
  if (name.includes('/')) return posix.resolve(cwd, name);
  return (env.PATH ?? '/usr/bin:/bin')
    .split(':')
    .map((folder) => posix.resolve(cwd, folder, name))
    .find((path) => isRunnable(path, simulation.files));
}

export function isRunnable(path: string, files: Process['simulation']['files']): boolean {
  const entry = files.stat(path);
  return entry?.kind === 'file' && (entry.mode & 0o111) !== 0;
}
