import type { Word } from './invocation';

/** The variables that one subshell or branch has set. A value is a list because it may be an array. */
export interface Variables {
  /** `undefined` hides an outer value that is no longer known. */
  readonly own: Map<string, readonly Word[] | undefined>;
  readonly outer?: Variables;
  /** Another process, which sees only what was exported. */
  readonly isProcess?: boolean;
}

/** Holds the positional parameters. */
export const ARGUMENTS = '@';
/** Holds the folder that `cd` led to. No variable can have this name. */
export const FOLDER = '.';

export const innerVariables = (outer?: Variables, isProcess = false): Variables => ({
  own: new Map(),
  outer,
  isProcess,
});

export function valueOf({ own, outer, isProcess }: Variables, name: string): readonly Word[] | undefined {
  if (own.has(name) || !outer) return own.get(name);
  const value = valueOf(outer, name);
  return isProcess && name !== FOLDER ? value?.map(guessed) : value;
}

/** Takes over what a branch that may not have run has set. True if a known value became doubtful. */
export function mergeBranch(variables: Variables, branch: Variables): boolean {
  let hasChanged = false;
  for (const [name, value] of branch.own) {
    const before = valueOf(variables, name);
    if (before && JSON.stringify(before) === JSON.stringify(value)) continue;
    hasChanged ||= before !== undefined;
    variables.own.set(name, before || variables.own.has(name) ? undefined : value?.map(guessed));
  }
  return hasChanged;
}

export const guessed = ({ value }: Word): Word => ({ value, resolved: false });
