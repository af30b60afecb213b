import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from '../workspace/paths';
import { stateFolderIn } from './layout';
import { parseRecords, recordLine } from './records';

export const conversationPath = (configFolder: string, id: string): string =>
  `${stateFolderIn(configFolder)}/conversations/${encodeURIComponent(id)}.jsonl`;

export const itemPassesPath = (configFolder: string): string => `${stateFolderIn(configFolder)}/passes.jsonl`;

export const readRecords = <Entry>(path: string): Entry[] => parseRecords<Entry>(readIfThere(path) ?? '');

export function appendRecord(path: string, record: object): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  appendFileSync(path, recordLine(record));
}

/** Any fault but a missing file is thrown: state that cannot be read might have held a gate shut. */
export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
