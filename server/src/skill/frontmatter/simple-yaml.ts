/**
 * Reads the few shapes that nearly all frontmatter is made of, many times faster than the YAML library:
 * one-line values, and lists, maps and text blocks one level down. Undefined for anything else.
 */
export function readSimpleYaml(text: string): Record<string, unknown> | undefined {
  if (/[\0-\t\v-\x1F\x7F-\xA0\u2028\u2029\uFEFF]/.test(text) || !text.endsWith('\n')) return undefined;
  return readMap(text.slice(0, -1).split('\n'), 0);
}

const MAX_DEPTH = 3;

function readMap(lines: readonly string[], depth: number): Record<string, unknown> | undefined {
  const data: Record<string, unknown> = {};
  for (let at = 0; at < lines.length;) {
    const [head, key = ''] = /^([a-zA-Z][\w-]{0,99}):(?: +|$)/.exec(lines[at] ?? '') ?? [];
    if (!head || readScalar(key) !== key) return undefined;
    const rest = (lines[at++] ?? '').slice(head.length);
    const from = at;
    while (at < lines.length && /^(?: |- |$)/.test(lines[at] ?? '')) at++;
    const below = lines.slice(from, at);
    while (below.at(-1) === '') below.pop();
    const value = below.length ? readNested(rest, below, depth) : readInline(rest);
    if (value === undefined) return undefined;
    data[key] = value;
  }
  return data;
}

function readNested(header: string, indented: readonly string[], depth: number): unknown {
  const indent = /^ */.exec(indented[0] ?? '')?.[0] ?? '';
  if (!indented[0]?.trim() || indented.some((line) => line && !line.startsWith(indent))) return undefined;
  const lines = indented.map((line) => line.slice(indent.length));
  if (header) return indent ? readTextBlock(header, lines) : undefined;
  if (lines.every((line) => line.startsWith('- '))) return readItems(lines.map((line) => line.slice(2)));
  return indent && depth < MAX_DEPTH ? readMap(lines, depth + 1) : undefined;
}

function readTextBlock(header: string, lines: readonly string[]): string | undefined {
  if (!/^[|>]-?$/.test(header) || !lines.at(-1)?.trim()) return undefined;
  const end = header.endsWith('-') ? '' : '\n';
  if (header.startsWith('|')) return lines.join('\n') + end;
  return lines.every((line) => /^[^ ]/.test(line)) ? lines.join(' ') + end : undefined;
}

function readInline(source: string): unknown {
  if (!source.startsWith('[')) return readScalar(source);
  const items = /^\[([^[\]{}:#]+)\]$/.exec(source)?.[1];
  return items === undefined ? undefined : readItems(items.split(','));
}

function readItems(sources: readonly string[]): unknown[] | undefined {
  const items = sources.map((source) => readScalar(source.replace(/^ +/, '')));
  return items.includes(undefined) ? undefined : items;
}

function readScalar(source: string): string | boolean | number | undefined {
  if (/^(?:"[^"\\]*"|'[^']*')$/.test(source)) return source.slice(1, -1);
  if (source === 'true' || source === 'false') return source === 'true';
  if (/^[1-9]\d{0,8}$/.test(source)) return Number(source);
  if (/^\d+\.\d+\.\d+$/.test(source)) return source;
  const isText = /^[a-zA-Z<(/$_\xC0-\uFFFF]/.test(source) && !/^(?:true|false|null)$|: | #|[: ]$/i.test(source);
  return isText ? source : undefined;
}
