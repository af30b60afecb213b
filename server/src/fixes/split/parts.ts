import { isCode, outlineOf, type Block } from '../../skill/body/outline';
import type { Skill } from '../../skill/skill';
import { contains, textOf, type Span } from '../../text/span';
import { isReference, stepLabelOf, type StepLabel } from './titles';

/** A piece of the body that moves as one. */
export interface Part {
  readonly kind: 'section' | 'item' | 'list' | 'block';
  /** Whole lines, up to the next part, so that siblings leave no gap. */
  readonly span: Span;
  /** The heading or first line, without its step label and emphasis. */
  readonly title: string;
  readonly label?: StepLabel;
  /** The block that opens it; the body itself has none. */
  readonly opener?: Block;
  /** What follows a section's heading, or a bulleted list's items. Numbered items are children of their section. */
  readonly children: readonly Part[];
}

interface Draft extends Part {
  span: Span;
  readonly children: Draft[];
  readonly level: number;
}

const TITLE_LENGTH = 200;
/** A paragraph such as `**Step 2: Build**` opens a section below every heading. */
const PARAGRAPH_LEVEL = 7;

/** The body as a tree of sections and steps. */
export function partsOf(skill: Skill): Part {
  const { file, frontmatter } = skill;
  const span = { start: frontmatter.bodyStart, end: file.text.length };
  const body: Draft = { kind: 'section', span, title: '', children: [], level: 0 };
  const open = [body];
  for (const block of outlineOf(skill).blocks) {
    const parts = block.ordered ? block.children.map((item) => draftOf(skill, item)) : [draftOf(skill, block)];
    for (const part of parts) {
      while (part.level && (open.at(-1)?.level ?? 0) >= part.level) open.pop();
      adopt(open.at(-1)?.children ?? [], part);
      if (part.level) open.push(part);
    }
  }
  closeGaps(body);
  return body;
}

/** The parts around an offset, outermost first, without `part` itself. */
export function pathTo(part: Part, offset: number): Part[] {
  const child = part.children.find(({ span }) => contains(span, offset));
  return child ? [child, ...pathTo(child, offset)] : [];
}

export const descendantsOf = (part: Part): Part[] => part.children.flatMap((child) => [child, ...descendantsOf(child)]);

export const holdsAny = (part: Part, spans: readonly { span: Span }[]): boolean =>
  spans.some(({ span }) => contains(part.span, span.start));

export const spanOfSteps = (steps: readonly Part[]): Span => ({
  start: steps[0]?.span.start ?? 0,
  end: steps.at(-1)?.span.end ?? 0,
});

export const isReferenceSection = (part: Part): boolean =>
  part.kind === 'section' && !part.label && isReference(part.title);

function draftOf(skill: Skill, block: Block): Draft {
  const { file, frontmatter } = skill;
  const lineStart = file.lineSpan(file.lineNumberAt(block.span.start)).start;
  const firstLine = isCode(block) ? '' : textOf(file.text, block.content).slice(0, TITLE_LENGTH).split('\n', 1).join();
  const words = firstLine.replace(/\*|^_+/g, '').replace(/^[^\p{L}\p{N}`]+/u, '');
  const marker = block.ordered && block.marker ? `${textOf(file.text, block.marker)} ` : '';
  const mayBeStep =
    block.ordered || block.level > 0 || (block.kind === 'paragraph' && /^(\*\*|__|step )/i.test(firstLine));
  const label = mayBeStep ? stepLabelOf(marker + words) : undefined;
  const level = block.level || (label && block.kind === 'paragraph' ? PARAGRAPH_LEVEL : 0);
  return {
    kind: level ? 'section' : block.kind === 'item' || block.kind === 'list' ? block.kind : 'block',
    span: { start: Math.max(lineStart, frontmatter.bodyStart), end: block.span.end },
    title: (marker + words).slice(label?.length).trim(),
    label,
    opener: block,
    children: block.kind === 'list' ? block.children.map((item) => draftOf(skill, item)) : [],
    level,
  };
}

/** Markdown ends a list at unindented text, but to its author that text still belongs to the item above. */
function adopt(siblings: Draft[], part: Draft): void {
  const lastStep = siblings.findLastIndex(({ label, level }) => label !== undefined || level > 0);
  const item = siblings[lastStep];
  if (item?.kind === 'item' && item.label) {
    const follows = lastStep === siblings.length - 1;
    if (follows && part.opener && (isCode(part.opener) || part.kind === 'list')) return;
    if (part.kind === 'item' && (part.label?.number ?? 0) > item.label.number) siblings.length = lastStep + 1;
  }
  siblings.push(part);
}

function closeGaps(part: Draft): void {
  part.children.forEach((child, index) => {
    child.span = { start: child.span.start, end: part.children[index + 1]?.span.start ?? part.span.end };
    closeGaps(child);
  });
}
