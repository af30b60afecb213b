import { startedCommands, withoutComments, type CodeLanguage } from '../../shell/started-commands';
import type { Effect, Mark } from './line';
import { privateReads } from './private-reads';

const CALLS: Readonly<Record<CodeLanguage, readonly (readonly [Mark, RegExp])[]>> = {
  python: [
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
  javascript: [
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
};

/** The obvious calls. A command that the code spells out goes to `ofCommand`. */
export function codeEffects(text: string, language: CodeLanguage, ofCommand: (command: string) => Effect[]): Effect[] {
  const code = withoutComments(text, language);
  const started = startedCommands(code, language).flatMap(({ offset, command }): Effect[] => [
    { mark: 'runs', offset },
    ...ofCommand(command).map((effect) => ({ ...effect, offset })),
  ]);
  return [
    ...CALLS[language].flatMap(([mark, call]) =>
      Array.from(code.matchAll(call), ({ index }) => ({ mark, offset: index })),
    ),
    ...started,
    ...privateReads(code),
  ];
}
