import { InputError } from '../../text/input-error';
import { LIMITS } from '../../text/limits';

const MOST = {
  characters: 50_000,
  keys: 1000,
  'entries in a tool list': 1000,
  'levels of nesting': LIMITS.nestingDepth,
  'YAML aliases': 100,
  'values once its aliases are expanded': 100_000,
} as const;

export function refuseOver(count: number, what: keyof typeof MOST): void {
  if (count > MOST[what]) throw new InputError(`The frontmatter has more than ${MOST[what]} ${what}.`);
}
