import { readYaml } from './yaml';

export interface Repair {
  /** It has as many lines as the original. */
  readonly text: string;
  /** The keys whose value became literal text. */
  readonly literals: ReadonlySet<string>;
}

/** Claude Code's second try at a block that is not YAML. Undefined where it gives up. */
export function repair(text: string, isCrlf: boolean): Repair | undefined {
  const literals = new Set<string>();
  const lines: string[] = [];
  for (const line of text.split('\n')) {
    const [head, key = ''] = /^([a-zA-Z_-]+):\s+/.exec(line) ?? [];
    const value = head ? line.slice(head.length) : '';
    if (!isRewritten(value)) {
      lines.push(line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
      continue;
    }
    if (isCrlf && (/ #|^["'&!|>#]/.test(value) || (value.startsWith('{') && isValid(value)))) return undefined;
    literals.add(key);
    lines.push(`${key}: "${value.replace(/[\\"]/g, '\\$&')}"`);
  }
  return { text: lines.join('\n'), literals };
}

function isRewritten(value: string): boolean {
  if (!/[{}[\]*&#!|>%@`]|: /.test(value)) return false;
  const [first] = value;
  const isQuoted = first === '"' || first === "'";
  if (isQuoted && value.endsWith(first)) return false;
  return !((isQuoted || first === '[') && isValid(value));
}

const isValid = (value: string): boolean => readYaml(`key: ${value}\n`).errorAt === undefined;
