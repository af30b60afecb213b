import { drain, type Exit, failure, type Process, unsupported } from '../simulation';
import { runUnchecked } from './utilities';

const WRONG_TYPE = 'its input has the wrong type';
const ON_STRINGS = ['test(a)', 'test(a;b)', 'match(a)', 'capture(a)', 'startswith(a)', 'endswith(a)', 'split(a)'];
const ON_STRINGS_TOO = ['ascii_downcase', 'ascii_upcase'];
const WITH_VALUES: Partial<Record<string, number>> = { '--arg': 2, '--argjson': 2, '--indent': 1 };

/** just-bash's jq is forgiving where the real one fails, and a hook that fails lets the command run. */
export async function jq(process: Process): Promise<Exit> {
  const args = process.argv.slice(1);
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

function withTypeChecks(program: string): string {
  const checked = (call: string, test: string): string =>
    `def _${call}: ${call}; def ${call}: if ${test} then _${call} else error("${WRONG_TYPE}") end; `;
  const isUsed = (call: string): boolean => program.includes(call.replace(/\(.*/, ''));
  const checks = [...ON_STRINGS, ...ON_STRINGS_TOO].filter(isUsed).map((call) => checked(call, 'type == "string"'));
  return checks.join('') + (isUsed('contains') ? checked('contains(a)', 'type == (a | type)') : '') + program;
}

const parses = (text: string): boolean => {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
};

const isJson = (text: string): boolean => parses(text) || text.split('\n').every((line) => !line.trim() || parses(line));

function invalidInput(process: Process, text: string): Exit {
  // Several values may precede the fault, and the real program would have printed what it made of them.
  if (/^\s*[\d"-]|[}\]]\s*[{[]/.test(text.replace(/(?<=.)"(?:[^"\\]|\\.)*"/gs, '""'))) unsupported(process);
  return failure(5, 'jq: parse error');
}
