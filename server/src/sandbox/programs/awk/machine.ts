import { remembered } from '../../../text/memo';
import { longestMatches } from '../lines';
import { beyond, regexOf, toNumber, toText, type Value } from './values';

export interface Variable {
  value?: Value;
  array?: Map<string, Value>;
  /** The caller's variable, which becomes an array when this parameter does. */
  readonly origin?: Variable;
}

/** Something that can be assigned to. */
export interface Place {
  get(): Value;
  set(value: Value): void;
}

/** The state of a running awk program. */
export class Machine {
  stdout = '';
  stderr = '';
  exitCode = 0;
  returned: Value;
  locals = new Map<string, Variable>();
  private readonly globals = new Map<string, Variable>();
  private readonly regexes = new Map<string, RegExp>();
  private record = '';
  private fields: Value[] = [];

  constructor(environment: Readonly<Record<string, string>>) {
    const defaults = { FS: ' ', OFS: ' ', RS: '\n', ORS: '\n', SUBSEP: '\x1c', NR: 0, FNR: 0, RSTART: 0, RLENGTH: -1 };
    for (const [name, value] of Object.entries(defaults)) this.variable(name).value = value;
    for (const [name, text] of Object.entries(environment)) this.array('ENVIRON').set(name, { text });
  }

  variable(name: string): Variable {
    return this.locals.get(name) ?? remembered(this.globals, name, () => ({}));
  }

  text(name: string): string {
    return toText(this.variable(name).value);
  }

  array(name: string): Map<string, Value> {
    const arrayOf = (variable: Variable): Map<string, Value> =>
      variable.value === undefined
        ? (variable.array ??= variable.origin ? arrayOf(variable.origin) : new Map<string, Value>())
        : beyond();
    return arrayOf(this.variable(name));
  }

  scalar(name: string): Place {
    if (name === 'NF') return { get: () => this.fields.length, set: (count) => this.rebuild(toNumber(count)) };
    const variable = this.variable(name);
    return variable.array ? beyond() : { get: () => variable.value, set: (value) => (variable.value = value) };
  }

  field(number: number): Place {
    if (number < 0 || !Number.isInteger(number)) beyond();
    if (number === 0) return { get: () => ({ text: this.record }), set: (value) => this.load(toText(value)) };
    return {
      get: () => this.fields[number - 1] ?? '',
      set: (value) => {
        this.fields[number - 1] = value;
        this.rebuild(this.fields.length);
      },
    };
  }

  load(record: string): void {
    this.record = record;
    this.fields = this.split(record, this.text('FS')).map((text) => ({ text }));
  }

  regex(pattern: string): RegExp {
    return remembered(this.regexes, pattern, regexOf);
  }

  split(text: string, separator: string | RegExp): string[] {
    if (separator === ' ') return text.match(/[^ \t\n]+/g) ?? [];
    if (!text) return [];
    if (typeof separator === 'string' && separator.length < 2) return text.split(separator);
    const regex = typeof separator === 'string' ? this.regex(separator) : separator;
    const gaps = longestMatches(text, regex).filter(([gap]) => gap);
    const starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)];
    return starts.map((start, index) => text.slice(start, gaps[index]?.index));
  }

  private rebuild(count: number): void {
    if (count < 0) beyond();
    this.fields = Array.from({ length: count }, (_, index) => this.fields[index] ?? '');
    this.record = this.fields.map(toText).join(this.text('OFS'));
  }
}
