import { isYaml } from './yaml';

export interface Repair {
  /** It has as many lines as the original. */
  readonly text: string;
  /** The keys whose value became literal text. */
  readonly literals: ReadonlySet<string>;
}

/**
 * Claude Code's further tries at a block that is not YAML, in order. The first rewrites no value on a line that ends
 * in CR; the second does, but gives up on a value that might be meant as YAML.
 */
export function* repairs(text: string, endsInCr: (line: number) => boolean): Generator<Repair> {
  const lines = text.split('\n').map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  const rewrites = lines.flatMap((line, index) => {
    const [, key = '', value = ''] = /^([a-zA-Z_-]+):\s+(\S.*)?/.exec(line) ?? [];
    return isRewritten(value) && !/[\u2028\u2029]/.test(line) ? [{ index, key, value }] : [];
  });
  const apply = (chosen: typeof rewrites): Repair => {
    const result = [...lines];
    for (const { index, key, value } of chosen) result[index] = `${key}: "${value.replace(/[\\"]/g, '\\$&')}"`;
    return { text: result.join('\n'), literals: new Set(chosen.map(({ key }) => key)) };
  };
  const withoutCr = rewrites.filter(({ index }) => !endsInCr(index));
  yield apply(withoutCr);
  if (withoutCr.length < rewrites.length && !rewrites.some(({ value }) => mightBeYaml(value))) yield apply(rewrites);
}

function isRewritten(value: string): boolean {
  if (!/[{}[\]*&#!|>%@`]|: /.test(value)) return false;
  const [first] = value;
  const isQuoted = first === '"' || first === "'";
  if (isQuoted && value.endsWith(first)) return false;
  return !((isQuoted || first === '[') && isYaml(`key: ${value}\n`));
}

function mightBeYaml(value: string): boolean {
  if (/\s#|^["'&!|>#]|^\*[\w-]+(?:\s|$)/.test(value)) return true;
  if (value.startsWith('[')) return !value.trimEnd().endsWith(']');
  return value.startsWith('{') && (!value.includes('}') || isYaml(`key: ${value}\n`));
}
