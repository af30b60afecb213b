import { readOperand } from '../../operands';
import { type Exit, failure, type Process, unsupported } from '../../simulation';
import { linesOf } from '../lines';
import { jqRelease } from '../releases';
import { compile } from './compile';
import { beyond, each, isTrue, JqError, type Json } from './values';

const LONG_FLAGS: Partial<Record<string, string>> = {
  '--compact-output': 'c',
  '--exit-status': 'e',
  '--join-output': 'j',
  '--null-input': 'n',
  '--raw-input': 'R',
  '--raw-output': 'r',
  '--slurp': 's',
};

/** Releases of jq differ in the code for bad input. One that does not block never overstates coverage. */
const FAILED = 5;
const UNCOMPILED = 3;

/** just-bash's jq forgives what the real one fails on, and a hook that fails lets the command run. */
export function jq(process: Process): Exit {
  try {
    return run(process);
  } catch (error) {
    if (error instanceof JqError) return failure(FAILED, `jq: error: ${error.message}`);
    return error instanceof Error && 'code' in error ? failure(2, `jq: error: ${error.message}`) : unsupported(process);
  }
}

function run(process: Process): Exit {
  const { flags, variables, operands } = readArguments(process);
  const [program = '.', ...files] = operands;
  const { filter, needs } = compile(program, Object.keys(variables));
  for (const { since, syntax } of needs) {
    const release = jqRelease(process) ?? process.simulation.giveUp(`it gives jq ${syntax}, which needs jq 1.${since}`);
    if (release < since) return failure(UNCOMPILED, `jq: error: ${syntax} needs jq 1.${since}`);
  }
  const read = (): string => (files.length ? files : ['-']).map((file) => readOperand(process, file)).join('');
  const inputs = flags.includes('n') ? [null] : inputsOf(read(), flags);
  // Releases differ in what `-e` makes of no input.
  if (!inputs.length && flags.includes('e')) beyond();
  const results = each(inputs, (input) => filter(input, variables));
  const print = (value: Json): string =>
    (typeof value === 'string' && /[rj]/.test(flags)
      ? value
      : JSON.stringify(value, null, flags.includes('c') ? 0 : 2)) + (flags.includes('j') ? '' : '\n');
  const last = results.at(-1);
  const exitCode = !flags.includes('e') ? 0 : last === undefined ? 4 : Number(!isTrue(last));
  return { exitCode, stdout: results.map(print).join(''), stderr: '' };
}

function readArguments({ argv, env }: Process): { flags: string; variables: Record<string, Json>; operands: string[] } {
  const words = argv.slice(1);
  const found = { flags: '', variables: { ENV: env } as Record<string, Json>, operands: [] as string[] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === '--arg' || word === '--argjson') {
      const [name = '', value = beyond()] = words.splice(0, 2);
      found.variables[name] = word === '--arg' ? value : (JSON.parse(value) as Json);
    } else if (!/^-./.test(word)) found.operands.push(word);
    else found.flags += /^-[cejnrsMR]+$/.test(word) ? word : (LONG_FLAGS[word] ?? beyond());
  }
  return found;
}

function inputsOf(text: string, flags: string): Json[] {
  if (flags.includes('R')) return flags.includes('s') ? [text] : linesOf(text);
  const values = valuesOf(text);
  return flags.includes('s') ? [values] : values;
}

function valuesOf(text: string): Json[] {
  for (const parts of [[text], linesOf(text)]) {
    try {
      return parts.filter((part) => part.trim()).map((part) => JSON.parse(part) as Json);
    } catch {
      continue;
    }
  }
  // Whole values may precede the fault, and the real program would have printed what it made of them.
  if (/^\s*[\d"-]|[}\]]\s*[^\s,}\]]/.test(text.replace(/(?<=.)"(?:[^"\\]|\\.)*"/gs, '""'))) beyond();
  throw new JqError('its input is not JSON');
}
