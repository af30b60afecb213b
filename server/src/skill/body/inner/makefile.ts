import { memoized } from '../../../text/memo';
import type { SourceFile } from '../../../text/source-file';
import type { Span } from '../../../text/span';

/** One line of a recipe, as the shell gets it. */
interface RecipeLine {
  readonly code: string;
  readonly span: Span;
}

interface Target {
  readonly needs: string[];
  readonly lines: RecipeLine[];
}

/** The recipe of a target and those of all its prerequisites. */
export function recipesFor(file: SourceFile, name: string): RecipeLine[] {
  const targets = targetsOf(file);
  const reached = new Set([name]);
  for (const target of reached) for (const need of targets.get(target)?.needs ?? []) reached.add(need);
  return [...reached].flatMap((target) => targets.get(target)?.lines ?? []);
}

const LOGICAL_LINE = /(?:\\\n|[^\n])+/g;
const ASSIGNMENT = /^(?:export )?(\w+)[ \t]*[:?]{0,2}=(.*)/s;
const RULE = /^([^\s#:=][^#:=]*)::?(?!=)([^#;]*)/;

const targetsOf = memoized(({ text }: SourceFile): Map<string, Target> => {
  const lines = Array.from(text.matchAll(LOGICAL_LINE));
  const variables = new Map([['MAKE', 'make']]);
  for (const [line] of lines) {
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name && value.length < 200) variables.set(name, value.trim());
  }
  const expanded = (code: string): string =>
    code.replace(/\$\$|\$[({](\w+)[)}]/g, (_, name?: string) => (name ? (variables.get(name) ?? `\${${name}}`) : '$'));

  const targets = new Map<string, Target>();
  let current: Target[] = [];
  for (const { 0: line, index } of lines) {
    const prefix = /^\t[\s@+-]*/.exec(line)?.[0];
    if (prefix) {
      const span = { start: index + prefix.length, end: index + line.length };
      const recipeLine = { code: expanded(line.slice(prefix.length)), span };
      for (const target of current) target.lines.push(recipeLine);
      continue;
    }
    const [, names, needs = ''] = RULE.exec(line) ?? [];
    if (!names || needs.includes('=')) continue;
    current = wordsOf(names).map((name) => targets.get(name) ?? { needs: [], lines: [] });
    for (const [at, name] of wordsOf(names).entries()) targets.set(name, current[at] as Target);
    for (const target of current) for (const need of wordsOf(expanded(needs))) target.needs.push(need);
  }
  return targets;
});

const MOST_WORDS = 200;

const wordsOf = (list: string): string[] => list.match(/[^\s\\|]+/g)?.slice(0, MOST_WORDS) ?? [];
