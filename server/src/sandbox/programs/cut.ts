import { posix } from 'node:path';
import { readOperand } from '../operands';
import { type Exit, type Process, success, unsupported } from '../simulation';
import { linesOf } from './lines';
import { runUtility } from './utilities';

/** A line without the delimiter passes whole, where just-bash drops it: `cut -d' ' -f2` of one word is that word. */
export function cut(process: Process): Exit | Promise<Exit> {
  const line = process.argv.slice(1).join('\0');
  if (!/(^|\0)(-f|--fields)/.test(line) || /(^|\0)-s/.test(line)) return runUtility(process);
  const { d = '\t', e = d, list = '', file = '-' } = FIELDS.exec(line)?.groups ?? unsupported(process);
  const ranges = list.split(',').map((range) => {
    const [from = '', to = from] = range.split('-');
    return { from: Number(from || 1), to: Number(to || Infinity) };
  });
  const isChosen = (_: string, index: number): boolean =>
    ranges.some(({ from, to }) => index + 1 >= from && index < to);
  const chosen = (text: string): string => (text.includes(e) ? text.split(e).filter(isChosen).join(e) : text);
  if (file !== '-' && !process.simulation.files.stat(posix.resolve(process.cwd, file))) return runUtility(process);
  return success(
    linesOf(readOperand(process, file))
      .map((text) => `${chosen(text)}\n`)
      .join(''),
  );
}

const FIELDS = /^(-d\0?(?<d>[^\0])\0)?-f\0?(?<list>[\d,-]+)(\0-d\0?(?<e>[^\0]))?(\0(?<file>[^\0-][^\0]*))?$/;
