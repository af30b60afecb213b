import { InputError } from '../../text/input-error';
import { LIMITS } from '../../text/limits';

const MOST = {
  characters: LIMITS.frontmatterCharacters,
  keys: LIMITS.frontmatterKeys,
  'entries in a tool list': LIMITS.toolListEntries,
  'levels of nesting': LIMITS.nestingDepth,
  'YAML aliases': LIMITS.yamlAliases,
  'values once its aliases are expanded': LIMITS.yamlValues,
} as const;

export function refuseOver(count: number, what: keyof typeof MOST): void {
  if (count > MOST[what]) throw new InputError(`The frontmatter has more than ${MOST[what]} ${what}.`);
}
