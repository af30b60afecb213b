const COMMENT = /--[^\n]*|\/\*[^]*?(?:\*\/|(?![^]))|^[ \t]*[\\.][A-Za-z][^\n;]*/;
/** The body of a `DO` block is code, so its `$$` opens no string. */
const NAME_OR_DOLLAR_STRING = /"[^"]*"?|\bdo\s{1,9}\$\w{0,20}\$|\$\$[^$]*\$\$/;
const STRING = /'[^']*'?/;
const ESCAPED_STRING = /'(?:[^'\\]|\\[^])*'?/;

/** Where a statement can start: also inside a procedure, after `EXPLAIN ANALYZE`, and after a `WITH` query. */
const START = /;|^[ \t]*go[ \t]*$|\b(?:begin|then|else|loop|analyze)\b|[()](?=\s{0,99}delete\s)/im;

const DROPPED =
  /^drop (?:table|database|schema|keyspace|owned|view|materialized|index|type|sequence|function|user|role) \S/;

const isDestructive: Readonly<Record<string, (statement: string) => boolean>> = {
  'sql-drop': (statement) => DROPPED.test(statement),
  'sql-truncate': (statement) => /^truncate [^\s(]/.test(statement),
  'sql-delete': (statement) => /^delete (?:\w+ )?from \S/.test(statement),
  'sql-alter-drop': (statement) =>
    statement.startsWith('alter table ') && / drop (?!default|not null|constraint|index|foreign)/.test(statement),
  'sql-update-all': (statement) => /^update \S+ set /.test(statement) && !statement.includes(' where '),
};

/** The catalogue's ids for the destructive statements in the text. */
export function sqlHazardIds(text: string): string[] {
  if (!/drop|truncate|delete|update/i.test(text)) return [];
  const readings = [codeOf(text, STRING)];
  // Whether a backslash escapes a quote depends on the database, so both readings count.
  if (text.includes("\\'")) readings.push(codeOf(text, ESCAPED_STRING));
  // These run the SQL that a string holds.
  if (/\bexecute\b|\\gexec/i.test(text)) readings.push(text.replaceAll("'", ' x;'));
  const statements = readings
    .flatMap((code) => code.split(START))
    .map((statement) => statement.trim().replace(/\s+/g, ' ').toLowerCase());
  return Object.entries(isDestructive).flatMap(([id, test]) => (statements.some(test) ? [id] : []));
}

/** Whether a statement begins with something that the shell fills in. */
export const hasOpenStatement = (text: string): boolean =>
  codeOf(text, STRING)
    .split(';')
    .some((statement) => /^[$`]/.test(statement.trimStart()));

/** Without comments, the client's own commands, and the contents of strings and quoted names. */
function codeOf(text: string, string: RegExp): string {
  const hidden = new RegExp(`(${COMMENT.source})|${NAME_OR_DOLLAR_STRING.source}|${string.source}`, 'gim');
  return text.replace(hidden, (found, comment) => (comment ? ' ' : /^do/i.test(found) ? ';' : " '' "));
}
