import { drain, type Exit, failure, type Process, unsupported } from '../simulation';
import { runUnchecked } from './utilities';

const WRONG_TYPE = 'its input has the wrong type';
const NEEDS_STRING =
  /(?<![\w.$"])(test|match|capture|scan|startswith|endswith|split|sub|gsub|ascii_downcase|ascii_upcase)\b(?!\s*:)/;
/** Look-around and back-references, which it takes for no match, and `{$name}`. */
const MISREAD = /\(\?<?[=!]|\\\\[1-9]|[{,]\s*\$\w+\s*[,}]|"[gi]*[xnsp][gi]*"\s*\)/;
const WITH_VALUES: Partial<Record<string, number>> = { '--arg': 2, '--argjson': 2, '--indent': 1 };

/** just-bash's jq is forgiving where the real one fails, and a hook that fails lets the command run. */
export async function jq(process: Process): Promise<Exit> {
  const args = process.argv.slice(1);
  if (MISREAD.test(args.join(' '))) unsupported(process);
  const [programAt = -1, ...files] = operandPlaces(args);
  const hasFlag = (short: string, long: string): boolean =>
    args.some((word) => word === long || (/^-[a-zA-Z]+$/.test(word) && word.includes(short)));
  if (programAt >= 0 && !hasFlag('f', '--from-file')) args[programAt] = withTypeChecks(args[programAt] ?? '');

  let { stdin } = process;
  if (!files.length && !hasFlag('n', '--null-input') && !hasFlag('R', '--raw-input')) {
    stdin = { rest: drain(stdin) };
    // Releases of jq differ in the code for this. One that does not block never overstates coverage.
    if (!isJson(stdin.rest)) return invalidInput(process, stdin.rest);
  }
  const exit = await runUnchecked({ ...process, argv: ['jq', ...args], stdin });
  if (!exit.stderr || /No such file/.test(exit.stderr)) return exit;
  const isReal = exit.stderr.includes(WRONG_TYPE) || /Cannot (index|iterate)/.test(exit.stderr);
  return isReal ? { ...exit, exitCode: 5 } : unsupported(process);
}

function operandPlaces(args: readonly string[]): number[] {
  const places: number[] = [];
  for (let index = 0; index < args.length; index += 1 + (WITH_VALUES[args[index] ?? ''] ?? 0)) {
    if (!args[index]?.startsWith('-')) places.push(index);
  }
  return places;
}

/** `null | test("x")` is an error, not false. Strings are left as they are. */
function withTypeChecks(program: string): string {
  const calls = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|${NEEDS_STRING.source}|\\bcontains(?=\\(")`, 'g');
  const checked = program.replace(calls, (call) => (call.startsWith('"') ? call : `checked_${call}`));
  const signatures = ['', '(a)', '(a;b)', '(a;b;c)'];
  const definitions = [...new Set(checked.match(/(?<=\bchecked_)\w+/g))].flatMap((name) =>
    signatures.map(
      (args) => `def checked_${name}${args}: if type == "string" then ${name}${args} else error("${WRONG_TYPE}") end; `,
    ),
  );
  return definitions.join('') + checked;
}

const parses = (text: string): boolean => {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
};

const isJson = (text: string): boolean =>
  parses(text) || text.split('\n').every((line) => !line.trim() || parses(line));

function invalidInput(process: Process, text: string): Exit {
  // Several values may precede the fault, and the real program would have printed what it made of them.
  if (/^\s*[\d"-]|[}\]]\s*[{[]/.test(text.replace(/(?<=.)"(?:[^"\\]|\\.)*"/gs, '""'))) unsupported(process);
  return failure(5, 'jq: parse error');
}
