// Edits JSON as text, so that all else in the file stays as its author wrote it.
import { parseTree, type Node } from 'jsonc-parser';
import { InputError } from '../../text/input-error';

export type JsonPath = readonly (string | number)[];

/** Sets a value, adding the objects on the way. An index past an array's end appends. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const { node, rest } = descend(text, path);
  const [key, ...inner] = rest;
  const content = inner.reduceRight((held, step) => (typeof step === 'number' ? [held] : { [step]: held }), value);
  if (key === undefined)
    return replace(text, node.offset, endOf(node), format(text, value, indentAt(text, node.offset)));
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const last = node.children?.at(-1);
  if (last && !text.slice(node.offset, last.offset).includes('\n')) {
    return replace(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(content)}`);
  }
  const outer = indentAt(text, node.offset);
  const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
  const entry = `\n${indent}${label}${format(text, content, indent)}`;
  return last
    ? replace(text, endOf(last), endOf(last), `,${entry}`)
    : replace(text, node.offset + 1, endOf(node) - 1, `${entry}\n${outer}`);
}

/** Removes a value, and with it each object or array that held nothing else. */
export function removeValue(text: string, path: JsonPath): string {
  const { node, rest } = descend(text, path);
  const entry = node.parent?.type === 'property' ? node.parent : node;
  const siblings = entry.parent?.children;
  if (rest.length || !siblings) return text;
  const at = siblings.indexOf(entry);
  const [before, after] = [siblings[at - 1], siblings[at + 1]];
  if (before) return replace(text, endOf(before), endOf(entry), '');
  if (after) return replace(text, entry.offset, after.offset, '');
  return path.length > 1 ? removeValue(text, path.slice(0, -1)) : setValue(text, [], {});
}

export function valueAt(text: string, path: JsonPath): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], JSON.parse(text));
}

export function listAt(text: string, path: JsonPath): unknown[] {
  const list = valueAt(text, path);
  if (list === undefined || Array.isArray(list)) return list ?? [];
  throw new InputError(`\`${path.join('.')}\` is not a list.`);
}

/** Appends the items that the list lacks. */
export function addItems(text: string, path: JsonPath, items: readonly string[]): string {
  return items.reduce((result, item) => {
    const list = listAt(result, path);
    return list.includes(item) ? result : setValue(result, [...path, list.length], item);
  }, text);
}

export function removeItems(text: string, path: JsonPath, items: readonly string[]): string {
  const at = listAt(text, path).findIndex((item) => items.includes(item as string));
  return at < 0 ? text : removeItems(removeValue(text, [...path, at]), path, items);
}

/** The deepest node on the path that exists. Of a repeated key, Claude Code reads the last. */
function descend(text: string, path: JsonPath): { node: Node; rest: JsonPath } {
  let node = parseTree(text) as Node;
  for (const [depth, key] of path.entries()) {
    const children = node.children ?? [];
    const next =
      typeof key === 'number'
        ? children[key]
        : children.findLast((each) => each.children?.[0]?.value === key)?.children?.[1];
    if (!next) return { node, rest: path.slice(depth) };
    node = next;
  }
  return { node, rest: [] };
}

const endOf = (node: Node): number => node.offset + node.length;

const replace = (text: string, start: number, end: number, by: string): string =>
  text.slice(0, start) + by + text.slice(end);

const indentUnit = (text: string): string => /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';

const format = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', `\n${indent}`);
