import { parseArgs } from 'node:util';
import { readOperand } from '../../operands';
import { type Exit, failure, type Process, success, unsupported } from '../../simulation';
import { Editor } from './editor';
import { beyond, onlyGnu, parseScript } from './script';

const OPTIONS = {
  quiet: { type: 'boolean', short: 'n' },
  E: { type: 'boolean' },
  'regexp-extended': { type: 'boolean', short: 'r' },
  'null-data': { type: 'boolean', short: 'z' },
  expression: { type: 'string', short: 'e', multiple: true },
} as const;

/** sed as a filter, with patterns read as sed reads them. */
export function sed(process: Process): Exit {
  try {
    const { values, positionals } = parseArgs({
      args: process.argv.slice(1),
      options: OPTIONS,
      allowPositionals: true,
    });
    const script = values.expression?.join('\n') ?? positionals.shift() ?? beyond();
    const commands = parseScript(script, Boolean(values.E ?? values['regexp-extended']));
    onlyGnu(Boolean(values['null-data']));
    const input = (positionals.length ? positionals : ['-']).map((file) => readOperand(process, file)).join('');
    const output = new Editor(commands, input, values['null-data'] ? '\0' : '\n', Boolean(values.quiet)).run();
    process.simulation.spend(output.length);
    return success(output);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return /^E[A-Z]+$/.test(code) ? failure(2, `sed: ${message}`) : unsupported(process);
  }
}
