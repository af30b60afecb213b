import { readFileSync } from 'node:fs';
import { APPLY, SKILL, skillText, type Layout } from './support';

export interface RecordedCase extends Layout {
  name: string;
  command: string;
  /** What Claude Code 2.1.358 did with the command after `/deploy`, with permissions bypassed. */
  observed: 'ran' | 'asked' | 'blocked';
}

export const RECORDED_CASES: RecordedCase[] = readFileSync(new URL('hook-cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => {
    const { command = APPLY, files, ...rest } = JSON.parse(line);
    return { ...rest, command, files: { [SKILL]: skillText(command), ...files } };
  });

export const coverageFor = (observed: RecordedCase['observed']) => (observed === 'ran' ? 'none' : observed);
