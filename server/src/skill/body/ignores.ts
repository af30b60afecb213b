import type { Span } from '../../text/span';
import type { IgnoreComment } from './body';
import { type Block, isCode, leafAt, type MarkdownSource, type Outline, outlineOf } from './outline';
import { codeSpansIn } from './prose';

const IGNORE = /<!--[ \t]{0,8}skillgate-ignore\s([^]{0,1000}?)-->/g;

/** `<!-- skillgate-ignore rule, rule: reason -->`. One that is only shown as code is none. */
export function ignoreCommentsIn(source: MarkdownSource): IgnoreComment[] {
  const { text } = source.file;
  if (!text.includes('skillgate-ignore')) return [];
  const outline = outlineOf(source);
  return Array.from(text.matchAll(IGNORE)).flatMap((match) => {
    const span = { start: match.index, end: match.index + match[0].length };
    const leaf = leafAt(outline, span.start);
    if (!leaf || (isCode(leaf) && leaf.span.start !== span.start)) return [];
    if (codeSpansIn(text, leaf).some((code) => code.start <= span.start && span.end <= code.end)) return [];
    const [rules = '', ...reason] = (match[1] ?? '').split(':');
    const names = rules.split(/[\s,]+/).filter(Boolean);
    return { span, rules: names, reason: reason.join(':').trim(), silences: silenced(outline, leaf, span) };
  });
}

/** A comment on its own silences the next block; one inside a block silences that block. */
function silenced(outline: Outline, leaf: Block, comment: Span): Span {
  if (leaf.span.end > comment.end || leaf.span.start < comment.start) return leaf.span;
  let index = outline.leafIndexAt(comment.start) + 1;
  while (outline.leaves[index]?.kind === 'comment') index++;
  let block = outline.leaves[index];
  // Between two items, the comment cuts the list in two, but its author means only the next item.
  const interruptsList = outline.leaves[outline.leafIndexAt(comment.start) - 1]?.parent?.kind === 'item';
  while (block?.parent && block.parent.span.start >= comment.end && !(interruptsList && block.kind === 'item')) {
    block = block.parent;
  }
  return block?.span ?? comment;
}
