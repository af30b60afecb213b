import { readFileSync } from 'node:fs';

/** A file, and whether Claude Code 2.1.358 let the model invoke it. Each tries to set `disable-model-invocation`. */
interface Observed {
  text: string;
  modelInvocable: boolean;
}

const rows = (name: string) =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const OBSERVED: (Observed & { name: string; outcome: 'valid' | 'tolerated' | 'field-lost' | 'all-lost' })[] =
  rows('observed.jsonl');

/** Generated mixes of slips, line ends and YAML forms. */
export const VARIANTS: Observed[] = rows('variants.jsonl');
