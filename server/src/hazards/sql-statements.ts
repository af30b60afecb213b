const COMMENT_OR_STRING = /--[^\n]*|\/\*[^]*?(?:\*\/|(?![^]))|'[^']*'?|^[ \t]*[\\.][A-Za-z][^\n;]*/gm;

/** Where a statement can start: also inside a procedure, after `EXPLAIN ANALYZE`, and after a `WITH` query. */
const START = /;|^[ \t]*go[ \t]*$|\$\w{0,20}\$|\b(?:begin|then|else|loop|analyze)\b|[()](?=\s{0,99}delete\s)/im;

const isDestructive: Readonly<Record<string, (statement: string) => boolean>> = {
  'sql-drop': (statement) =>
    /^drop (?:table|database|schema|keyspace|owned|view|materialized|index|type|sequence|function|user|role|extension) \S/.test(
      statement,
    ),
  'sql-truncate': (statement) => /^truncate \S/.test(statement),
  'sql-delete': (statement) => /^delete (?:\w+ )?from \S/.test(statement),
  'sql-alter-drop': (statement) =>
    statement.startsWith('alter table ') && / drop (?!default|not null|constraint|index|foreign)/.test(statement),
  'sql-update-all': (statement) => /^update \S+ set /.test(statement) && !statement.includes(' where '),
};

/** The statements in lower case, with single spaces, and without comments, strings and the client's own commands. */
export const statementsOf = (text: string): string[] =>
  text
    .replace(COMMENT_OR_STRING, (found) => (found.startsWith("'") ? "''" : ' '))
    .split(START)
    .map((statement) => statement.trim().replace(/\s+/g, ' ').toLowerCase());

export function sqlHazardIds(text: string): string[] {
  const statements = statementsOf(text);
  return Object.entries(isDestructive).flatMap(([id, test]) => (statements.some(test) ? [id] : []));
}
