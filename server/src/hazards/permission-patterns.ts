import type { Invocation } from '../shell/invocation';
import { hazardById } from './catalogue';
import type { GateTarget } from './danger';
import { isWildcard, programOf, termsOf } from './form';
import { matchesOf } from './calls';
import { readPattern } from './pattern';
import { SCRIPT_EXTENSION } from './tasks';

/**
 * The contents of `Bash(…)` rules for a target. A rule is a glob over the command's text, so it also catches dry runs.
 * Given the command at hand, the rules are for its program as it is spelt there, and reach through its wrappers.
 */
export function permissionPatterns(target: GateTarget, invocation?: Invocation): string[] {
  if ('tool' in target) return [];
  const isWrapped = (program: string): boolean =>
    invocation !== undefined && (invocation.wrappers.length > 0 || invocation.path.value !== program);
  if ('command' in target) {
    const pattern = readPattern(target.command);
    if (!pattern) return [];
    const words = pattern.args.map(({ value }) => value);
    const isScript = SCRIPT_EXTENSION.test(pattern.program) || pattern.path.value.includes('/');
    if (isScript) return [`*${[pattern.path.value.replace(/^\.\//, ''), ...words].join(' ')}*`];
    return globs(pattern.program, [words], [], isWrapped(pattern.program));
  }

  const hazard = hazardById(target.hazard);
  if (!hazard || hazard.permissions) return [...(hazard?.permissions ?? [])];
  const used = invocation && matchesOf(invocation).find((match) => match.hazard.id === hazard.id);
  const forms = hazard.forms.filter((form) => !used || programOf(form) === programOf(used.form));
  const patterns = forms.flatMap((form) => {
    const program = used?.invocation.program ?? programOf(form);
    const { verbs, flags } = termsOf(form);
    const words = verbs.filter(([verb]) => verb !== '$').map((terms) => (isWildcard(terms[0]) ? ['*'] : terms));
    return globs(program, combinations(words), flags.at(-1) ?? [], isWrapped(program));
  });
  return [...new Set(patterns)];
}

const combinations = (terms: readonly (readonly string[])[]): string[][] =>
  terms.reduce<string[][]>((heads, words) => heads.flatMap((head) => words.map((word) => [...head, word])), [[]]);

function globs(program: string, phrases: readonly string[][], flags: readonly string[], isWrapped: boolean): string[] {
  const tails = flags.map((flag) => `*${flag.replace('=', '*')}*`);
  return phrases.flatMap((words) => {
    const plain = [program, ...words].join(' ');
    const heads = [plain, ...(words.length > 0 && words[0] !== '*' ? [`${program} -* ${words.join(' ')}`] : [])];
    return [...heads, ...(isWrapped ? [`*${plain}`] : [])].flatMap((head) => {
      // After a `*` in the middle, a final ` *` no longer matches the bare command.
      if (tails.length === 0) return head.includes('*') ? `${head.replace(/\*$/, '')}*` : `${head} *`;
      return tails.map((tail) => `${head} ${tail}`);
    });
  });
}
