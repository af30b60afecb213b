// The commands that a Python or JavaScript program spells out in a call such as `subprocess.run`.
import type { Word } from './invocation';
import { shellQuote } from './quote';
import { lists } from './words';

export type CodeLanguage = 'python' | 'javascript';

interface Syntax {
  /** A comment, captured, or a string, in which none starts. An unclosed one ends with its line. */
  readonly tokens: RegExp;
  /** A call that starts a program, up to its opening parenthesis. */
  readonly starts: RegExp;
  /** The interpreter's flags whose value is a program. */
  readonly codeFlags: string;
}

const SYNTAX: Readonly<Record<CodeLanguage, Syntax>> = {
  python: {
    tokens: /(#.*)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    starts: /\b(?:subprocess\.\w+|os\.(?:system|popen|exec\w+|spawn\w+)|Popen|check_(?:call|output))\(/g,
    codeFlags: '-c',
  },
  javascript: {
    tokens: /\\.|(\/\/.*|\/\*[^]*?(?:\*\/|$))|`(?:\\[^]|[^`\\])*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    starts:
      /(?:(?<![.\w])exec|(?:child_process["')]{0,2}|\bcp)\.exec|\b(?:execSync|execFile(?:Sync)?|spawn(?:Sync)?|execa(?:Sync)?|Deno\.Command))\(/g,
    codeFlags: '-e --eval -p --print',
  },
};

export const withoutComments = (text: string, language: CodeLanguage): string =>
  text.replace(SYNTAX[language].tokens, (token, comment?: string) => (comment ? ' '.repeat(token.length) : token));

/** Each call that starts a program. Its command is empty where the code computes it. */
export const startedCommands = (code: string, language: CodeLanguage): { offset: number; command: string }[] =>
  Array.from(code.matchAll(SYNTAX[language].starts), ({ 0: call, index: offset }) => ({
    offset,
    command: commandAt(code, offset + call.length),
  }));

/** The commands in the program that `python -c`, `node -e` or a heredoc hands to an interpreter. */
export function inlineCommands<W extends Word>(program: string, args: readonly W[], stdin: W | undefined): W[] {
  const language = /^py(?:thon[\d.]*)?$/.test(program) ? 'python' : program === 'node' ? 'javascript' : undefined;
  if (!language) return [];
  const flag = args.findIndex(({ value }) => lists(SYNTAX[language].codeFlags, value));
  const code = flag < 0 ? stdin : args[flag + 1];
  if (!code) return [];
  return startedCommands(withoutComments(code.value, language), language).map(({ command }) => ({
    ...code,
    value: command,
  }));
}

const COMMAND_CHARACTERS = 1000;
const ARGUMENT = /([\s,[]*)(?:[frb]{0,2}(["'`])((?:\\.|(?!\2)[^\\])*)\2|[\w.]+(?=\s*[,\]]))/gy;

/** `"git push"`, `["git", "push", branch]` or `"git", ["push"]`, as shell text. */
function commandAt(code: string, offset: number): string {
  const found = Array.from(code.slice(offset, offset + COMMAND_CHARACTERS).matchAll(ARGUMENT));
  if (found[0]?.[3] === undefined) return '';
  const isList = found.slice(0, 2).some(([, before]) => before?.includes('['));
  return isList ? found.map((word) => (word[3] === undefined ? '$value' : shellQuote(word[3]))).join(' ') : found[0][3];
}
