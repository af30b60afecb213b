import { readFileSync } from 'node:fs';
import { InputError, messageOf } from '../text/input-error';

/** For logs, transcripts and baselines, which may be far larger than a skill. Windows PowerShell saves UTF-16. */
export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}
