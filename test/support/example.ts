import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { layOut } from './cli';
import type { Files } from './memory-workspace';

/** The example project on disk, with these files added. */
export function layOutExample(files: Files = {}, { keep = false } = {}) {
  const project = layOut(files, { keep });
  cpSync(resolve(import.meta.dirname, '../example/claude'), project.path('.claude'), { recursive: true });
  return project;
}
