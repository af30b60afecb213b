import type { SourceFile } from '../../text/source-file';
import { type Span, textOf } from '../../text/span';
import { type Phrases, phrasesOf } from './languages/phrases';
import { isOrdered } from './mood';
import { type Block, isCode, type Outline } from './outline';
import { lastSentenceOf, lineAround, plain, type Sentence, sentenceAround } from './prose';
import type { Snippet } from './snippets';

/** A block, with the document around it. */
export interface Setting {
  readonly file: SourceFile;
  readonly outline: Outline;
  readonly block: Block;
}

/** Whether the text tells the agent to run the command at `span`, rather than forbidding, showing or explaining it. */
export function isInstruction(setting: Setting, form: Snippet['form'], span: Span, isBare: boolean): boolean {
  const { file, block } = setting;
  const phrases = phrasesOf(file);
  if (block.kind === 'comment' || isUnderWarning(setting, phrases)) return false;
  if (form === 'block' || form === 'loose') return !isMarkedBad(file.text, block, span, phrases);
  const sentence = sentenceAround(file.text, block, span);
  if (block.kind !== 'row')
    return !isForbidden(sentence, phrases) && isOrdered(sentence, { form, isBare, block }, phrases);
  const cell = { before: cellsOf(sentence.before).at(-1) ?? '', after: cellsOf(sentence.after)[0] ?? '' };
  return (
    !isForbidden(cell, phrases) &&
    isInActionColumn(file.text, block, span, phrases) &&
    isOrdered(cell, { form, isBare, block }, phrases)
  );
}

const NEW_CLAUSE = /[—–→，]| - |, (?:then|but|just|use|run|and then)\b|\b(?:but|otherwise|instead,)|: (?=\w)/gi;

/** "Never push without asking" forbids nothing: it is a checkpoint. */
function isForbidden({ before, after }: Sentence, phrases: Phrases): boolean {
  const clauseStart = Array.from(before.matchAll(NEW_CLAUSE)).at(-1)?.index ?? 0;
  // A prohibition inside a condition ("if it does not start, run …") ends with that condition.
  const condition = phrases.has('condition', before) ? before.lastIndexOf(', ') : -1;
  const clause = before.slice(Math.max(clauseStart, condition));
  return (
    phrases.has('forbidsNext', clause) || phrases.has('forbidsPrevious', `\`${after.split(/[、，]|, (?!`)/, 1)[0]}`)
  );
}

const SHOWS_TEXT =
  /\b(?:(?:example|sample|expected) (?:output|response|report|session)|outputs?|prints?|displays?|looks? like|you(?:'ll| will| should) see|report(?: format| template)?|error(?: message)?|respond with|say|tell the user|(?:show|present)(?: to)? the user)\W{0,4}$/i;
const FOR_THE_USER =
  /\b(?:tell|ask|instruct|remind|advise|have) (?:the user|them) (?:to |they can |how to )?(?:run|execute)|\b(?:user|they) (?:can|should|must|needs? to) (?:then |manually )?run|for the user to run/i;
const LISTS_PATTERNS =
  /\b(?:blocks?|den(?:y|ies)|intercepts?|detects?|catch(?:es)?|flags?|matches|protected|guards? against|(?:look|watch|scan|search) for)\b[^.]{0,50}$/i;
const SHORT_TITLE = 70;

/** The heading, or the words that lead into the block or into a list around it, say that this is not to be run. */
function isUnderWarning({ file: { text }, outline, block }: Setting, phrases: Phrases): boolean {
  const title = block.heading ? plain(textOf(text, block.heading.content)).slice(0, 2 * SHORT_TITLE) : '';
  if (
    isWarningTitle(title, phrases) &&
    !/\bdo(?:'?s)? (?:and|&|\/|vs)|\b(?:if|when|step|phase)\b/i.test(title) &&
    !isOffered(text, outline, block)
  )
    return true;
  for (let inner: Block | undefined = block; inner; inner = inner.parent) {
    if (!isCode(inner) && inner.kind !== 'list' && inner.kind !== 'table' && inner.kind !== 'quote') continue;
    const lead = leadInto(text, outline, inner);
    if (lead && !phrases.has('goAhead', lead) && isWarningLead(lead, phrases)) return true;
  }
  return false;
}

const isWarningTitle = (title: string, phrases: Phrases): boolean =>
  title.length < SHORT_TITLE &&
  !phrases.has('goAhead', title) &&
  phrases
    .all('badExample', title)
    .some(({ index, 0: words }) => !/[(—–,]| - /.test(title.slice(0, index)) && title.length - words.length < 32);

function isWarningLead(lead: string, phrases: Phrases): boolean {
  if (FOR_THE_USER.test(lead)) return true;
  const isLabel = lead.length < 32 && !/[.。]$/.test(lead);
  if (!/[:：]$/.test(lead) && !isLabel) return false;
  if (SHOWS_TEXT.test(lead) && !phrases.has('runs', lead)) return true;
  if (phrases.has('condition', lead)) return false;
  const ending =
    lead
      .replace(/\([^()]*\)/g, '')
      .split(/[—–,;，]| - /)
      .at(-1)
      ?.trim() ?? '';
  if (isLabel) return phrases.has('badExample', ending);
  return (
    /\b(?:never|not|n't|avoid)\b.{0,24}\b(?:these|this|following|like|as)\b/i.test(ending) ||
    isWarningTitle(ending, phrases) ||
    (LISTS_PATTERNS.test(ending) && /\b(?:commands|patterns|these|following)\b/i.test(ending))
  );
}

const GOOD_EXAMPLE = /✅|✓|✔|\b(?:good|correct|right|instead|fix|better|safe)\b/i;

const isOffered = (text: string, outline: Outline, block: Block): boolean =>
  isCode(block) && GOOD_EXAMPLE.test(leadInto(text, outline, block) ?? '');

/** The last sentence of the paragraph directly before a block. */
export function leadInto(text: string, outline: Outline, block: Block): string | undefined {
  const previous = outline.leaves[outline.leafIndexAt(block.span.start - 1)];
  if (previous?.kind !== 'paragraph' || previous.span.start >= block.span.start) return undefined;
  return lastSentenceOf(text, previous);
}

const COMMENT_REACH = 600;
const BAD_COMMENT =
  /^\W{0,6}(?:never|do not|don't|avoid)\b(?!.*\b(?:without|unless|until|before|if|forget|skip)\b)(?:\W*$|.{0,20}\b(?:this|these|following|run|use|do)\b)/i;

/** A comment beside the line, or over its group of lines, calls it a bad example. */
function isMarkedBad(text: string, block: Block, span: Span, phrases: Phrases): boolean {
  const line = lineAround(text, span.start, block.content);
  const beside = /(?:\s#|\s--\s|←|(?=[❌🚫✗]))(.*)/u.exec(text.slice(span.start, line.end))?.[1];
  const group =
    text
      .slice(Math.max(block.content.start, line.start - COMMENT_REACH), line.start)
      .split(/\n[ \t]*\n/)
      .at(-1) ?? '';
  const above = group.split('\n').findLast((source) => /^\s*(?:#|--|\/\/|❌|✅|\w[\w' ]{1,12}:\s*$)/.test(source));
  return [beside, above].some((comment) => {
    const words = comment?.replace(/^[\s#/-]+/, '');
    if (!words || phrases.has('goAhead', words)) return false;
    return (
      BAD_COMMENT.test(words) ||
      (!/^(?:never|do not|don'?t|avoid|block)/i.test(words) && phrases.starts('badExample', words))
    );
  });
}

const cellsOf = (row: string): string[] => row.split(/(?<!\\)\|/);

const DESCRIBING_COLUMN =
  /\b(?:symptom|problem|issue|error|cause|mistake|pattern|trigger|signal|risk|why|reason|meaning|description|purpose|notes?|effect|what it does|examples?|excuse|rationalization|thought|when|situation|scenario|before|old)\b/i;

function isInActionColumn(text: string, row: Block, span: Span, phrases: Phrases): boolean {
  const header = row.parent?.children[0];
  if (!header || header === row || row.span.end - row.span.start > 10 * COMMENT_REACH) return false;
  const column = cellsOf(text.slice(row.span.start, span.start)).length - 1;
  const title =
    cellsOf(text.slice(header.span.start, Math.min(header.span.end, header.span.start + COMMENT_REACH)))[column] ?? '';
  if (phrases.has('badExample', title) || DESCRIBING_COLUMN.test(title)) return false;
  if (
    cellsOf(textOf(text, header.span).slice(0, COMMENT_REACH))
      .slice(column + 1)
      .some((other) => /instead|alternative/i.test(other))
  )
    return false;
  const verdicts = cellsOf(plain(textOf(text, row.span))).map((cell) => cell.trim());
  return !verdicts.some((cell) => cell.length < 16 && phrases.starts('badExample', cell));
}
