import { forEachChild, parse, type Command, type SyntaxNode, type Word as WordNode, type WordPart } from 'unbash';
import { InputError } from '../text/input-error';
import { LIMITS } from '../text/limits';
import type { Span } from '../text/span';
import type { Word } from './invocation';
import { joinWords, literal } from './words';

interface SimpleCommands {
  readonly commands: readonly SimpleCommand[];
  /** The parts whose value the text does not give, as written, and the first words of each function and syntax error. */
  readonly unknowns: readonly string[];
}

/** A command as written: a wrapper is a command like any other, and the text after `-c` is an argument. */
export interface SimpleCommand {
  /** With the assignments before it, without its redirects. */
  readonly span: Span;
  readonly words: readonly WrittenWord[];
}

export interface WrittenWord extends Word {
  readonly span: Span;
  /** The variables in it that stand outside quotes, so that a space in their value would split it. */
  readonly unquoted: readonly string[];
}

/** Every simple command of a bash text. Only `given` variables, and those set to one plain word, are filled in. */
export function simpleCommands(text: string, given: Readonly<Record<string, string>> = {}): SimpleCommands {
  if (text.length > LIMITS.commandCharacters) {
    throw new InputError(`The command is longer than the limit of ${LIMITS.commandCharacters} characters.`);
  }
  const variables = new Map<string, string | undefined>(Object.entries(given));
  const commands: SimpleCommand[] = [];
  const script = parse(text);
  const unknowns = (script.errors ?? []).map(({ message }) => message);
  visit(script, 0);
  return { commands, unknowns };

  function visit(node: SyntaxNode, depth: number): void {
    // A script with a source of its own was unescaped first, so its offsets are not the text's.
    if (depth > 4 * LIMITS.nestingDepth || (node.type === 'Script' && 'source' in node && node.source)) {
      unknowns.push(node.type);
      return;
    }
    if (node.type === 'Command') readCommand(node);
    else if (node.type === 'Function') unknowns.push(`${node.name.text}()`);
    else if (node.type === 'For') variables.set(node.name.value, undefined);
    else if (node.type === 'HereDoc' && !node.delimiter?.quoted) unknowns.push('<<');
    forEachChild(node, (child) => visit(child, depth + 1));
  }

  function readCommand({ name, args, prefix }: Command): void {
    const assignments = [...prefix, ...args].filter((item) => item.type === 'Assignment');
    const words = [...(name ? [name] : []), ...args].map(writtenWord);
    for (const { name: variable, value, append, index } of assignments) {
      const assigned = value.type === 'Word' && !append && !index ? writtenWord(value) : undefined;
      const lasts = !name || name.value === 'export';
      if (lasts)
        variables.set(
          variable,
          assigned?.resolved && /^[^\s*?[]{1,999}$/.test(assigned.value) ? assigned.value : undefined,
        );
    }
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) return;
    commands.push({
      words,
      span: { start: Math.min(assignments[0]?.pos ?? Infinity, first.span.start), end: last.span.end },
    });
  }

  function writtenWord(node: WordNode | Command['args'][number]): WrittenWord {
    const span = { start: node.pos, end: node.end };
    if (node.type !== 'Word') return { ...literal(text.slice(node.pos, node.end)), span, unquoted: [] };
    const word = node.parts ? joinWords(node.parts.map(valueOf)) : literal(node.value);
    return { ...word, span, unquoted: (node.parts ?? []).flatMap((part) => variableIn(part) ?? []) };
  }

  function valueOf(part: WordPart): Word {
    if (part.type === 'DoubleQuoted') return joinWords(part.parts.map(valueOf));
    const value = 'value' in part ? part.value : variables.get(variableIn(part) ?? '');
    if (value !== undefined) return literal(value);
    unknowns.push(part.text);
    return { value: part.text, resolved: false };
  }
}

/** The name in `$NAME`, `${NAME}` or `${NAME:-default}`. */
function variableIn(part: WordPart): string | undefined {
  if (part.type === 'SimpleExpansion') return part.text.slice(1);
  return part.type === 'ParameterExpansion' ? /^\$\{(\w+)(?:\}$|:?[-?])/.exec(part.text)?.[1] : undefined;
}
