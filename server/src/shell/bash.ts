import { forEachChild, parse, type Statement, type SyntaxNode } from 'unbash';
import { LIMITS } from '../text/limits';
import { shift, type Span } from '../text/span';
import { spanOf, tooDeep, type Context } from './context';
import type { Word } from './invocation';
import { walk } from './walk';
import { joinWords } from './words';

/** Each fresh start parses all that is left, so after this many the rest is read line by line. */
const FRESH_STARTS = 8;

/** Reads the context's source and returns what it prints. A line with an error is read alone, then the rest afresh. */
export function readBash(context: Context): Word {
  const { source } = context;
  refuseDeepSubstitutions(source);
  const outputs: Word[] = [];
  for (let start = 0, starts = 0; start < source.length; starts++) {
    if (starts < FRESH_STARTS) {
      const rest = source.slice(start);
      const { commands, errors = [] } = parse(rest);
      const firstError = errors.reduce((first, { pos }) => Math.min(first, pos), Infinity);
      const soundEnd = errors.length > 0 ? rest.lastIndexOf('\n', firstError - 1) : Infinity;
      const sound = commands.filter(({ end }) => end <= soundEnd);
      outputs.push(readStatements(sound, rest, start, context));
      if (errors.length === 0) break;
      start += Math.min(commands[sound.length]?.pos ?? Infinity, soundEnd + 1);
    }
    const line = source.slice(start, logicalLineEnd(source, start));
    outputs.push(readStatements(parse(withoutKeywords(line)).commands, line, start, context));
    start += line.length + 1;
  }
  return joinWords(outputs);
}

/** The parser scans the rest of the text anew at each level, so these are counted before it starts. */
function refuseDeepSubstitutions(source: string): void {
  let depth = 0;
  for (const [bracket] of source.matchAll(/\$[({]|[<>]\(|[)}]/g)) {
    depth = Math.max(0, depth + (bracket.length === 2 ? 1 : -1));
    if (depth > LIMITS.nestingDepth) throw tooDeep();
  }
}

function readStatements(statements: readonly Statement[], source: string, offset: number, outer: Context): Word {
  const context: Context = { ...outer, source, locate: (span) => outer.locate(shift(span, offset)) };
  return joinWords(
    statements.map((node) => walk(node, { ...context, statement: outer.statement ?? statementSpan(node, context) })),
  );
}

/** The parser ends a statement before the bodies of its heredocs. */
function statementSpan(statement: Statement, context: Context): Span {
  let { end } = statement;
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'HereDoc') end = Math.max(end, (node.closing ?? node.body).end);
    else if (node.type !== 'Word' && node.type !== 'Assignment' && node.type !== 'ArithmeticBinary')
      forEachChild(node, visit);
  };
  if (context.source.slice(statement.pos, end).includes('<<')) visit(statement);
  return spanOf({ pos: statement.pos, end }, context);
}

/** The parser would keep a CR or a BOM in the word, and miss a continuation before a CR. Offsets stay as they are. */
export const withPlainLineEnds = (text: string): string =>
  text
    .replace(/^\ufeff/, ' ')
    .replaceAll('\\\r\n', ' \\\n')
    .replaceAll('\r\n', '\n\n');

/** Where the line ends, with those that a backslash joins to it. */
export function logicalLineEnd(text: string, start: number): number {
  let end = text.indexOf('\n', start);
  while (end > 0 && text[end - (text[end - 1] === '\r' ? 2 : 1)] === '\\') end = text.indexOf('\n', end + 1);
  return end < 0 ? text.length : end;
}

/** A line cut out of a compound command would otherwise stop at its first word. */
const withoutKeywords = (line: string): string =>
  line.replace(/^\s*(?:(?:then|do|else|elif|if|while|until)\s|[\w*|"'-]+\)|&&|\|\|?)/, (keyword) =>
    ' '.repeat(keyword.length),
  );
