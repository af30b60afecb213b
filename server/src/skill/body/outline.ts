import type { TreeCursor } from '@lezer/common';
import { lastAtOrBefore, type SourceFile } from '../../text/source-file';
import { contains, type Span, textOf } from '../../text/span';
import { markdownParser } from './markdown-parser';

/** The block structure of a body. Headings are flat among `blocks`; `Block.heading` gives the sections. */
export interface Outline {
  /** The top-level blocks, in order. */
  readonly blocks: readonly Block[];
  /** Every block that holds text and no other block, in order. */
  readonly leaves: readonly Block[];
  /** The index in `leaves` of the last one that starts at or before the offset, or 0. */
  leafIndexAt(offset: number): number;
}

export type BlockKind =
  | 'heading'
  | 'paragraph'
  | 'list'
  | 'item'
  | 'quote'
  | 'fence'
  | 'indented-code'
  | 'table'
  | 'row'
  | 'comment'
  | 'rule';

export interface Block {
  readonly kind: BlockKind;
  /** From its first character (a marker included, indentation not) to its last, without the line end. */
  readonly span: Span;
  /** A heading's title, a fence's lines of code, or all that follows an item's marker; else the same as `span`. */
  readonly content: Span;
  /** A list holds items, a table rows (the header first), and an item or a quote any blocks. */
  readonly children: readonly Block[];
  readonly parent?: Block;
  /** The heading of the section that it lies in; for a heading, the next higher one. */
  readonly heading?: Block;
  /** A heading's level from 1 to 6, else 0. */
  readonly level: number;
  /** An item's marker (`-`, `3.`); a list has that of its first item. */
  readonly marker?: Span;
  /** True for a numbered list and its items. */
  readonly ordered: boolean;
  /** A fence's language in lower case, else empty. */
  readonly language: string;
}

/** A skill, or a Markdown file that one links to. */
export interface MarkdownSource {
  readonly file: SourceFile;
  readonly frontmatter: { readonly bodyStart: number };
}

const outlines = new WeakMap<SourceFile, { bodyStart: number; outline: Outline }>();

/** Parses once for each version of a file. Throws an InputError if the nesting is over the limit. */
export function outlineOf({ file, frontmatter: { bodyStart } }: MarkdownSource): Outline {
  const known = outlines.get(file);
  if (known?.bodyStart === bodyStart) return known.outline;
  const outline = readOutline(file.text, bodyStart);
  outlines.set(file, { bodyStart, outline });
  return outline;
}

export function leafAt(outline: Outline, offset: number): Block | undefined {
  const leaf = outline.leaves[outline.leafIndexAt(offset)];
  return leaf && contains(leaf.span, offset) ? leaf : undefined;
}

export const isCode = (block: Block): boolean => block.kind === 'fence' || block.kind === 'indented-code';

/** At most its first line's worth; empty where there is no heading. */
export const titleOf = (text: string, heading?: Block): string =>
  heading ? textOf(text, heading.content).slice(0, 200) : '';

type Draft = { -readonly [Key in keyof Block]: Block[Key] };

const KINDS: Readonly<Record<string, BlockKind | undefined>> = {
  Paragraph: 'paragraph',
  BulletList: 'list',
  OrderedList: 'list',
  ListItem: 'item',
  Blockquote: 'quote',
  FencedCode: 'fence',
  CodeBlock: 'indented-code',
  Table: 'table',
  TableHeader: 'row',
  TableRow: 'row',
  CommentBlock: 'comment',
  HorizontalRule: 'rule',
};
const CONTAINERS: readonly BlockKind[] = ['list', 'item', 'quote', 'table'];
const NO_BLOCKS: readonly Block[] = [];

function readOutline(text: string, bodyStart: number): Outline {
  const cursor = markdownParser().parse(text.slice(bodyStart)).cursor();
  const leaves: Block[] = [];
  let section: Block | undefined;

  function readChildren(parent?: Block): Block[] {
    const blocks: Block[] = [];
    if (!cursor.firstChild()) return blocks;
    do {
      const kind = cursor.name.includes('Heading') ? 'heading' : KINDS[cursor.name];
      if (kind) blocks.push(readBlock(kind, parent));
    } while (cursor.nextSibling());
    cursor.parent();
    return blocks;
  }

  function readBlock(kind: BlockKind, parent?: Block): Block {
    const span = trimmed(text, { start: cursor.from + bodyStart, end: cursor.to + bodyStart });
    const level = kind === 'heading' ? Number(cursor.name.at(-1)) : 0;
    while (level && section && section.level >= level) section = section.heading;
    const ordered = cursor.name === 'OrderedList' || (kind === 'item' && parent?.ordered === true);
    const block: Draft = {
      kind,
      span,
      content: span,
      children: NO_BLOCKS,
      parent,
      heading: section,
      level,
      marker: undefined,
      ordered,
      language: '',
    };
    if (CONTAINERS.includes(kind)) block.children = readChildren(block);
    else leaves.push(block);
    if (kind === 'heading') {
      block.content = titleIn(text, span);
      section = block;
    } else if (kind === 'item') {
      block.marker = {
        start: span.start,
        end: span.start + (ordered ? text.slice(span.start, span.start + 10).search(/\D/) : 0) + 1,
      };
      block.content = trimmed(text, { start: block.marker.end, end: span.end });
    } else if (kind === 'list') block.marker = block.children[0]?.marker;
    else if (kind === 'fence') Object.assign(block, fenceParts(text, span, closingMarkOf(cursor, bodyStart)));
    return block;
  }

  const blocks = readChildren();
  const starts = leaves.map((leaf) => leaf.span.start);
  return { blocks, leaves, leafIndexAt: (offset) => lastAtOrBefore(starts, offset) };
}

function closingMarkOf(cursor: TreeCursor, bodyStart: number): number | undefined {
  if (!cursor.firstChild()) return undefined;
  const start = cursor.nextSibling() ? cursor.from + bodyStart : undefined;
  cursor.parent();
  return start;
}

function fenceParts(text: string, span: Span, closingLine?: number): Pick<Block, 'content' | 'language'> {
  const lineEnd = text.indexOf('\n', span.start);
  const start = lineEnd < 0 || lineEnd >= span.end ? span.end : lineEnd + 1;
  const language = /^[`~]+\s*\{?\.?([^\s,{}:]*)/.exec(text.slice(span.start, start))?.[1] ?? '';
  const end = closingLine === undefined ? span.end : Math.max(start, closingLine - 1);
  return { content: { start, end }, language: language.toLowerCase() };
}

function titleIn(text: string, span: Span): Span {
  const source = text.slice(span.start, span.end);
  const hashes = /^#{1,6}(?!\S)/.exec(source)?.[0].length;
  return hashes
    ? trimmed(text, { start: span.start + hashes, end: span.end })
    : trimmed(text, { start: span.start, end: span.start + source.lastIndexOf('\n') });
}

export function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return { start, end };
}
