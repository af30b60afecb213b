import { readOperand } from '../../operands';
import { type Exit, failure, type Process, unsupported } from '../../simulation';
import { isReserved } from './expressions';
import { Machine } from './machine';
import { compile, type Program } from './program';
import type { Statement } from './source';
import { EXIT, NEXT } from './statements';
import { beyond, toNumber, unescaped } from './values';

/** What gawk, mawk and the awk of macOS all do alike. just-bash's own splits and compares differently. */
export function awk(process: Process): Exit {
  try {
    const machine = new Machine(process.env);
    const { text, files } = readArguments(process, machine);
    run(compile(text), machine, files.length ? files : ['-'], process);
    const { exitCode, stdout, stderr } = machine;
    process.simulation.spend(stdout.length + stderr.length);
    return { exitCode, stdout, stderr };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return /^E[A-Z]+$/.test(code) ? failure(2, `awk: ${message}`) : unsupported(process);
  }
}

function readArguments(process: Process, machine: Machine): { text: string; files: string[] } {
  const words = process.argv.slice(1);
  let text: string | undefined;
  while (/^-./s.test(words[0] ?? '')) {
    const [, option, attached] = /^-([Ffv])(.*)$/s.exec(words.shift() ?? '') ?? beyond();
    const value = attached || (words.shift() ?? beyond());
    if (option === 'f') text = `${text ?? ''}${readOperand(process, value)}\n`;
    else {
      const [, name = '', given = ''] = /^(\w+)=(.*)$/s.exec(option === 'F' ? `FS=${value}` : value) ?? beyond();
      machine.scalar(isReserved(name) ? beyond() : name).set({ text: unescaped(given) });
    }
  }
  text ??= words.shift() ?? beyond();
  return words.some((word) => /^\w+=/.test(word)) ? beyond() : { text, files: words };
}

function run({ begin, main, end }: Program, machine: Machine, files: readonly string[], process: Process): void {
  const runAll = (steps: readonly Statement[]): void => steps.forEach((step) => step(machine));
  until(EXIT, () => {
    runAll(begin);
    for (const file of main.length || end.length ? files : []) {
      machine.variable('FNR').value = 0;
      for (const record of recordsOf(readOperand(process, file), machine)) {
        for (const counter of [machine.variable('NR'), machine.variable('FNR')])
          counter.value = toNumber(counter.value) + 1;
        machine.load(record);
        until(NEXT, () => runAll(main));
      }
    }
  });
  until(EXIT, () => runAll(end));
}

function until(signal: Error, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error !== signal) throw error;
  }
}

function* recordsOf(text: string, machine: Machine): Generator<string> {
  const separator = machine.text('RS');
  // Paragraphs are not simulated, and not every awk can look for NUL.
  if (!separator || (separator === '\0' && text.includes('\0'))) beyond();
  if (separator.length > 1 && process.platform !== 'linux') beyond();
  const records = separator === ' ' ? text.split(' ') : machine.split(text, separator);
  for (const record of records.at(-1) ? records : records.slice(0, -1)) {
    yield machine.text('RS') === separator ? record : beyond();
  }
}
