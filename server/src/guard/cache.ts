// The cache only saves time, so a fault in it is none of the guard's.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { configFolder } from './environment';
import { stateFolderIn } from './layout';

const folder = (): string => `${stateFolderIn(configFolder())}/cache`;

export function readCached(name: string): Buffer | undefined {
  try {
    return readFileSync(`${folder()}/${name}`);
  } catch {
    return undefined;
  }
}

/** By rename, so that a guard which starts meanwhile never reads half of it. */
export function writeCached(name: string, data: Buffer | string): void {
  try {
    const path = `${folder()}/${name}`;
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.${process.pid}`, data);
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // The next call does the work again.
  }
}
