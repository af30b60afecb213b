import { logicalLineEnd } from '../shell/bash';
import { lazy, memoized } from '../text/memo';
import { listings, type Listing } from './catalogue';
import type { CustomCommands } from './danger';
import { isWildcard, termsOf } from './form';
import { telltaleWords } from './names';
import { readPattern } from './pattern';
import { runnerOf, RUNNERS } from './tasks';

/** How far behind its program a verb is looked for. */
const REACH = 600;

const escaped = (name: string): string => name.replace(/[^\w-]/g, '\\$&');
const standingAlone = (names: readonly string[]): string =>
  `(?<![\\w.-])(?:${names.map(escaped).join('|')})(?![\\w/-])`;

const programPattern = lazy(() => {
  const names = [...listings().values()].flatMap((listing) => listing.names);
  const runners = RUNNERS.flatMap(({ programs }) => programs.split(' '));
  return new RegExp(standingAlone([...new Set([...names, ...runners])]), 'g');
});
const telltalePattern = lazy(() => new RegExp(telltaleWords().join('|'), 'i'));
const SCRIPT = /\.(?:sh|bash|zsh|ps1|py|rb|pl|[cm]?[jt]s|bat)\b|(?:\.|bin|scripts?)\/[\w-]+(?![\w./-])/g;

/**
 * Where a destructive command could start: at a catalogued program with one of its verbs on the same line, and at a
 * task or script whose name could say so. Far cheaper than parsing, and wrong only by finding too much.
 */
export function candidateOffsets(text: string, custom?: CustomCommands): number[] {
  const offsets = new Set<number>();
  const lineFrom = (start: number): string => {
    const rest = text.slice(start, start + REACH);
    return rest.slice(0, logicalLineEnd(rest, 0));
  };
  for (const { 0: name, index } of text.matchAll(programPattern())) {
    const rest = lineFrom(index + name.length);
    const listing = listings().get(name.toLowerCase());
    const isAssigned = /=["']?$|:-$/.test(text.slice(Math.max(0, index - 2), index));
    const hasVerb =
      listing && (isAssigned || /^ "?\$/.test(rest) || triggersOf(listing).some((verb) => rest.includes(verb)));
    if (hasVerb || (runnerOf(name) && telltalePattern().test(rest))) offsets.add(index);
  }
  for (const { 0: ending, index } of text.matchAll(SCRIPT)) {
    let start = index;
    while (start > index - REACH && /[\w./\\${}~-]/.test(text[start - 1] ?? '')) start--;
    const end = index + ending.length;
    const subcommand = /^ [a-z:-]+/.exec(text.slice(end, end + 40))?.[0] ?? '';
    if (telltalePattern().test(text.slice(start, end) + subcommand)) offsets.add(start);
  }
  const own = custom?.destructive.flatMap(({ command }) => readPattern(command)?.program || []) ?? [];
  if (own.length > 0) for (const { index } of text.matchAll(new RegExp(standingAlone(own), 'g'))) offsets.add(index);
  return [...offsets].sort((a, b) => a - b);
}

/** For each form, the pieces of text of which a command must have one. */
const triggersOf = memoized(({ forms }: Listing): string[] => {
  const triggers = forms.flatMap(({ form }) => {
    const { verbs, flags } = termsOf(form);
    const verb = verbs.findLast(([first]) => !isWildcard(first));
    if (!verb) return flags.length > 0 ? ['-'] : [''];
    return verb.flatMap((word) =>
      word === word.toUpperCase() ? [word, word.toLowerCase()] : word.split('*').filter(Boolean),
    );
  });
  return [...new Set(triggers)];
});
