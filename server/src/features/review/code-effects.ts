import { shellQuote } from '../../shell/quote';
import type { Effect, Mark } from './line';
import { privateReads } from './private-reads';

export type CodeLanguage = 'python' | 'javascript';

interface Syntax {
  /** A comment, captured, or a string, in which none starts. An unclosed one ends with its line. */
  readonly tokens: RegExp;
  /** A call that starts a program, up to its opening parenthesis. */
  readonly starts: RegExp;
  readonly calls: readonly (readonly [Mark, RegExp])[];
}

const SYNTAX: Readonly<Record<CodeLanguage, Syntax>> = {
  python: {
    tokens: /(#.*)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    starts: /\b(?:subprocess\.\w+|os\.(?:system|popen|exec\w+|spawn\w+)|Popen|check_(?:call|output))\(/g,
    calls: [
      ['destructive', /\b(?:rmtree|os\.(?:remove|removedirs|rmdir))\(|\.unlink\(/g],
      ['hidden code', /(?<![.\w])(?:eval|exec|__import__)\(|\b(?:pickle|marshal)\.loads?\(/g],
      ['secrets', /\b(?:load_dotenv|keyring\.get_password|environ\.(?:copy|items))\(|\(os\.environ\)/g],
      [
        'network',
        /\b(?:(?:requests|httpx|aiohttp|urllib3|smtplib|ftplib|paramiko|boto3|websockets?)\.\w+|urlopen|urlretrieve|HTTPS?Connection|socket\.(?:socket|create_connection))\(/g,
      ],
      [
        'writes',
        /\bopen\((?:(?<=\.open\()|[^\n;]{0,200}?(?:, ?|mode ?= ?))["'](?:[wax][bt+]{0,2}|rb?\+b?)["']|\.(?:write_text|write_bytes|mkdir|touch|to_csv)\(|\b(?:shutil\.(?:copy\w*|move)|os\.(?:makedirs|rename|replace|chmod|symlink))\(/g,
      ],
    ],
  },
  javascript: {
    tokens: /\\.|(\/\/.*|\/\*[^]*?(?:\*\/|$))|`(?:\\[^]|[^`\\])*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
    starts:
      /(?:(?<![.\w])exec|(?:child_process["')]{0,2}|\bcp)\.exec|\b(?:execSync|execFile(?:Sync)?|spawn(?:Sync)?|execa(?:Sync)?|Deno\.Command))\(/g,
    calls: [
      ['destructive', /(?:\b(?:rm|rmdir|unlink|rimraf)(?:Sync)?|\b(?:fse?|Deno)\.remove(?:Sync)?)\(/g],
      ['hidden code', /(?<![.\w])eval\(|\bnew Function\(|\bvm\.runIn\w+\(/g],
      ['secrets', /["']dotenv\b|\(process\.env\)/g],
      [
        'network',
        /(?<![.\w])(?:fetch|got|axios(?:\.\w+)?)\(|\b(?:https?|net|tls)["')]{0,2}\.(?:get|request|connect|createConnection)\(|\bnew (?:WebSocket|XMLHttpRequest)\b/g,
      ],
      [
        'writes',
        /\b(?:(?:writeFile|appendFile|copyFile|mkdir|rename|chmod|symlink|writeTextFile)(?:Sync)?|cpSync|createWriteStream|Bun\.write)\(/g,
      ],
    ],
  },
};

/** The obvious calls. A command that the code spells out goes to `ofCommand`. */
export function codeEffects(text: string, language: CodeLanguage, ofCommand: (command: string) => Effect[]): Effect[] {
  const { tokens, starts, calls } = SYNTAX[language];
  const code = text.replace(tokens, (token, comment?: string) => (comment ? ' '.repeat(token.length) : token));
  const started = Array.from(code.matchAll(starts)).flatMap(({ 0: call, index: offset }): Effect[] => {
    const command = commandAt(code, offset + call.length);
    return [{ mark: 'runs', offset }, ...ofCommand(command).map((effect) => ({ ...effect, offset }))];
  });
  return [
    ...calls.flatMap(([mark, call]) => Array.from(code.matchAll(call), ({ index }) => ({ mark, offset: index }))),
    ...started,
    ...privateReads(code),
  ];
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
