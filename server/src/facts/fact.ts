/** The release of Claude Code on which the tables in this folder were checked. */
export const SEEN_ON = '2.1.358';

export const DOCS = 'https://code.claude.com/docs/en';

/** What hover and completion say about one thing. The texts are Markdown. */
export interface Fact {
  readonly does: string;
  /** What people expect of it in vain. */
  readonly doesNot?: string;
  readonly default?: string;
  readonly example?: string;
  /** The first release that has it, where that is known. */
  readonly since?: string;
}

/** A table's own entry: a user's word such as `constructor` finds nothing. */
export const lookUp = <Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;
