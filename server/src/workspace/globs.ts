import picomatch from 'picomatch';
import { LIMITS } from '../text/limits';

/** Whether a path, from the project's root, lies at or under one of the globs. Those with a `!` make exceptions. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const isException = (glob: string): boolean => glob.startsWith('!');
  const patterns = globs.filter((glob) => !isException(glob)).flatMap(patternsOf);
  const exceptions = globs.filter(isException).flatMap((glob) => patternsOf(glob.slice(1)));
  return picomatch(patterns, { dot: true, nonegate: true, ignore: exceptions });
}

export const isWithinGlobLimits = (glob: string): boolean =>
  glob.length <= LIMITS.globCharacters && (glob.match(/\*+|\{/g)?.length ?? 0) <= LIMITS.globWildcards;

/** picomatch would take parentheses, `+` and `|` for a regular expression. */
function patternsOf(glob: string): string[] {
  const parts = glob.split(/[\\/]/).filter((part) => part && part !== '.');
  const pattern = parts.join('/').replace(/[()+|]/g, '[$&]');
  return pattern ? [pattern, `${pattern}/**`] : [];
}
