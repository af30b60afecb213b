// Unlike settings, skillgate.json may hold comments and trailing commas. These edits keep both where they stand.
import { findNodeAtLocation, parseTree, stripComments, type Node } from 'jsonc-parser';
import type { JsonPath } from '../../fixes/gates/json-edit';

/** Sets a value, adding the objects on the way. An index past an array's end appends. */
export function withValue(text: string, path: JsonPath, value: unknown): string {
  const tree = parseTree(text);
  if (!tree) return withValue(`${text.trimEnd()}\n{}\n`.trimStart(), path, value);
  const node = findNodeAtLocation(tree, [...path]);
  if (node) return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));
  const [parentPath, key] = [path.slice(0, -1), path.at(-1) as string | number];
  const parent = findNodeAtLocation(tree, parentPath);
  if (!parent) return withValue(text, parentPath, typeof key === 'number' ? [value] : { [key]: value });
  return appended(text, parent, typeof key === 'number' ? '' : `${JSON.stringify(key)}: `, value);
}

function appended(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const [from, close] = [last ? endOf(last) : parent.offset + 1, endOf(parent) - 1];
  const between = text.slice(from, close).trimEnd();
  const gap = text.slice(from + between.length, close);
  const hasTrailingComma = stripComments(between).includes(',');
  const head = text.slice(0, from) + (last && !hasTrailingComma ? ',' : '') + between;
  const tail = hasTrailingComma ? ',' : '';
  if (last && !gap.includes('\n')) return `${head} ${label}${onOneLine(value)}${tail}${gap}${text.slice(close)}`;

  const unit = /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';
  const outer = indentAt(text, parent.offset);
  const indent = last ? indentAt(text, last.offset) : outer + unit;
  const isCompact = last?.type === 'object' && !text.slice(last.offset, from).includes('\n');
  const written = isCompact ? onOneLine(value) : JSON.stringify(value, null, unit).replaceAll('\n', `\n${indent}`);
  return `${head}\n${indent}${label}${written}${tail}${gap.includes('\n') ? gap : `\n${outer}`}${text.slice(close)}`;
}

/** Removes an item of an array, with its comma. */
export function withoutItem(text: string, path: JsonPath): string {
  const node = findNodeAtLocation(parseTree(text) as Node, [...path]) as Node;
  const list = node.parent as Node;
  const items = list.children ?? [];
  const [before, after] = [items[items.indexOf(node) - 1], items[items.indexOf(node) + 1]];
  const following = commaIn(text, endOf(node), after?.offset ?? endOf(list));
  const comma = following ?? (before && commaIn(text, endOf(before), node.offset));
  const without = (start: number, end: number): string =>
    comma !== undefined && start <= comma && comma < end
      ? text.slice(start, comma) + text.slice(comma + 1, end)
      : text.slice(start, end);
  const [head, rest] = [without(0, node.offset), without(endOf(node), text.length)];
  // What follows on its line must not end up behind a comment on the line above.
  const staysInPlace =
    !/^[ \t]*\n/.test(rest) && (after !== undefined || head.slice(head.trimEnd().length).includes('\n'));
  return staysInPlace ? head + rest.replace(/^[ \t]+/, '') : head.trimEnd() + rest;
}

function commaIn(text: string, start: number, end: number): number | undefined {
  const at = text
    .slice(start, end)
    .replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => ' '.repeat(comment.length))
    .indexOf(',');
  return at < 0 ? undefined : start + at;
}

const endOf = (node: Node): number => node.offset + node.length;

const onOneLine = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}
