import { type Span, spanAt, textOf } from '../../text/span';
import type { Checkpoint } from './body';
import { type Phrases, phrasesOf } from './languages/phrases';
import { type Block, isCode, leafAt, type MarkdownSource, outlineOf } from './outline';
import { lineAround, plain, sentenceAround } from './prose';

/** A checkpoint, with what is needed to tell which commands it stands before. */
export interface Ask {
  readonly checkpoint: Checkpoint;
  readonly block: Block;
  readonly sentence: string;
  /** It asks for a go-ahead in so many words, not merely a question of yes or no. */
  readonly isExplicit: boolean;
  /** It applies in one branch only. */
  readonly isConditional: boolean;
}

const MARKER =
  /AskUserQuestion|\bCHECKPOINT\b|\bSTOP\b|\b[Cc]onfirm(?:ation)?\b|\b[Aa]pproval\b|\bread -[a-z]{0,3}p\b/g;
const CONFIRM_TITLE =
  /(?:^|[:.)—–-] |\band |& |\+ )(?:final |user )?(?:confirm|confirmation|approval)(?: (?:and|&|the plan|plan|gate|before)\b|\W*$)/i;
const RULES_TITLE =
  /\b(?:rules?|safety|guardrails?|constraints?|important|principles?|polic(?:y|ies)|boundaries|notes|protocol|conventions)\b|规则|規則|原则|注意|ルール|규칙|원칙|주의|regl[ae]s|regras|règles|Regeln|правила/i;

/** Every place that tells the agent to get a person's go-ahead, at most one a line, in order. */
export function asksIn(source: MarkdownSource): Ask[] {
  const { file, frontmatter } = source;
  const phrases = phrasesOf(file);
  const outline = outlineOf(source);
  const hits = [
    ...phrases.all('goAhead', file.text).map((match) => ({ match, sort: 'goAhead' as const })),
    ...phrases.all('asks', file.text).map((match) => ({ match, sort: 'asks' as const })),
    ...Array.from(file.text.matchAll(MARKER), (match) => ({ match, sort: 'marker' as const })),
  ];
  const byLine = new Map<number, Ask>();
  for (const { match, sort } of hits) {
    const block = match.index >= frontmatter.bodyStart ? leafAt(outline, match.index) : undefined;
    if (!block || (isCode(block) && !isSpokenIn(file.text, block, match.index))) continue;
    const line = file.lineNumberAt(match.index);
    if (byLine.has(line)) continue;
    const span = { start: match.index, end: Math.min(match.index + match[0].length, file.lineSpan(line).end) };
    const ask = readAsk(file.text, block, span, sort, phrases);
    if (ask) byLine.set(line, ask);
  }
  return [...byLine.values()].sort((a, b) => a.checkpoint.span.start - b.checkpoint.span.start);
}

/** In code, only comments, prompts and blocks of plain text speak to the agent. */
function isSpokenIn(text: string, block: Block, offset: number): boolean {
  if (/^(|text|txt|markdown|md)$/.test(block.language)) return true;
  const line = textOf(text, lineAround(text, offset, block.content));
  return /^(bash|sh|shell|zsh|console|powershell|sql)$/.test(block.language)
    ? /(?:^|\s)(?:#|-- |read -)/.test(line)
    : line.includes('AskUserQuestion');
}

function readAsk(
  text: string,
  block: Block,
  span: Span,
  sort: 'goAhead' | 'asks' | 'marker',
  phrases: Phrases,
): Ask | undefined {
  const words = textOf(text, span);
  const { before, after } = sentenceAround(text, block, span);
  const sentence = before + plain(words) + after;
  if (phrases.has('waives', sentence) && !phrases.has('unless', before + words)) return undefined;
  const isForbidden = phrases.has('forbidsNext', before) || phrases.has('forbidsPrevious', after);
  // "Run it without asking" waives the question; "never run it without asking" demands it.
  if (/^(?:without|sin|sem|sans|ohne|без)\s|なし|なく|없이/i.test(words) && !isForbidden) return undefined;

  const nearby = text.slice(span.start, span.end + 240);
  const isExplicit =
    sort === 'goAhead' || (sort === 'marker' && isExplicitMarker(words, sentence, block, nearby, phrases));
  const isQuestion = sort === 'asks' || words === 'AskUserQuestion';
  if (!isExplicit && !(isQuestion && phrases.has('decides', sentence + plain(nearby.split('\n\n', 2).join(' ')))))
    return undefined;

  const title = block.heading ? textOf(text, block.heading.content) : '';
  const isRule = isForbidden || phrases.has('always', sentence) || RULES_TITLE.test(title);
  const skillWide = isRule && block.kind !== 'heading' && !isCode(block) && !isInStep(text, block);
  const layer = text
    .slice(Math.max(block.span.start, span.start - 200), Math.min(block.span.end, span.end + 200))
    .includes('AskUserQuestion')
    ? 'question'
    : 'text';
  const isConditional = phrases.has('condition', before) && !/\b(?:even|only)\b/i.test(before);
  return { checkpoint: { span, layer, skillWide }, block, sentence, isExplicit, isConditional };
}

function isExplicitMarker(marker: string, sentence: string, block: Block, nearby: string, phrases: Phrases): boolean {
  if (marker.startsWith('read')) return isCode(block) && /\?|y\/n|confirm|continue/i.test(sentence);
  if (marker === 'CHECKPOINT') return !/CHECKPOINT\W{0,6}(?:verify|check|ensure|confirm that)/i.test(sentence);
  if (marker === 'STOP')
    return (
      /\b(?:ask|wait|confirm)\b/i.test(sentence) && !/\bwait for (?:the )?(?:ci|build|tests?|checks?)\b/i.test(sentence)
    );
  if (marker === 'AskUserQuestion') return /\b(?:confirm|approv|go-ahead|a yes)|確認|确认|확인|승인/i.test(sentence);
  if (block.kind !== 'heading')
    return (
      /\b(?:and|then) confirm\W{0,3}$/i.test(sentence) &&
      /\b(?:show|present|list|display|summari[sz]e)\b/i.test(sentence)
    );
  return CONFIRM_TITLE.test(sentence) && (/\?|\b(?:user|ask|wait)\b/i.test(nearby) || phrases.has('asks', nearby));
}

const STEP_TITLE =
  /^\W{0,6}(?:(?:step|phase|stage|paso|passo|étape|schritt|шаг|этап|步骤|ステップ)\s*-?\w|第.{1,3}步|\d)/i;

export const isStepTitle = (text: string, heading: Block): boolean => STEP_TITLE.test(textOf(text, heading.content));

function isInStep(text: string, block: Block): boolean {
  const { heading } = block;
  return heading !== undefined && isStepTitle(text, heading) && !RULES_TITLE.test(textOf(text, heading.content));
}

/** The first place that needs an answer from the user, be it a go-ahead or a fact. */
export function firstQuestionIn(source: MarkdownSource): Span | undefined {
  const { file, frontmatter } = source;
  const phrases = phrasesOf(file);
  const questions = [...phrases.all('asks', file.text), ...file.text.matchAll(/AskUserQuestion/g)]
    .filter(({ index }) => index >= frontmatter.bodyStart)
    .map(({ 0: words, index }) => spanAt(index, words.length))
    .filter((span) => {
      const block = leafAt(outlineOf(source), span.start);
      const sentence = block && !isCode(block) ? sentenceAround(file.text, block, span) : undefined;
      return sentence && !phrases.has('forbidsNext', sentence.before) && !/\b(?:not |un)available/.test(sentence.after);
    });
  const checkpoints = asksIn(source)
    .filter(({ checkpoint }) => !checkpoint.skillWide)
    .map(({ checkpoint }) => checkpoint.span);
  return [...questions, ...checkpoints].sort((a, b) => a.start - b.start)[0];
}
