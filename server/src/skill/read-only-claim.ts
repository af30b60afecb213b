import { lazy, memoized } from '../text/memo';
import { spanAt, type Span } from '../text/span';
import type { Skill } from './skill';

export interface ReadOnlyClaim extends Span {
  /** It says that the skill cannot change anything, not just that it does not. */
  readonly saysUnable: boolean;
}

const SKILL = String.raw`\bthis (?:[\w-]+ )?(?:skill|command|review|audit)`;
const READ_ONLY = String.raw`read[- ]only`;
const ADVERB = String.raw`(?:(?:strictly|purely|entirely|completely|fully|always) )?`;
const CHANGE = String.raw`(?:modif(?:y|ies)|changes?|edits?|writes?(?: to)?|alters?|touch(?:es)?)`;
const ANYTHING = String.raw`(?:anything|(?:any |your |the )?(?:files?|code(?:base)?|repo(?:sitory)?))\b(?! (?:directly|in|outside|under|that|without|unless|until|other|except)\b)`;
const CHANGE_ANYTHING = String.raw`(?:\w+,? (?:or )?){0,2}${CHANGE}(?:,? (?:or )?\w+){0,2}? ${ANYTHING}`;
const UNABLE = String.raw`(?:cannot|can not|can['’]t|(?:is|are) unable to|ha(?:s|ve) no way to)`;

const patterns = lazy(() => ({
  unable: new RegExp(
    String.raw`(?:${SKILL}|\b(?:claude|the agent)) ${UNABLE} ${CHANGE_ANYTHING}|${SKILL} is ${READ_ONLY}[^\n.]{1,20}${UNABLE} ${CHANGE_ANYTHING}`,
    'gi',
  ),
  unwilling: new RegExp(
    [
      String.raw`${SKILL} (?:is|runs|operates) (?:in )?[*_]{0,2}${ADVERB}${READ_ONLY}`,
      String.raw`(?:\bthis is an?|\byou are (?:in|an?)) [*_]{0,2}${ADVERB}${READ_ONLY}[*_]{0,2} (?:mode|skill|review\w{0,2}|audit\w{0,2}|analys\w{1,2})`,
      String.raw`${SKILL} (?:never|does not|doesn['’]t|will not|won['’]t) ${CHANGE_ANYTHING}`,
      String.raw`(?:\b(?:it|you) ${UNABLE}|(?<=^|[.*-] |\*\*)(?:never|do not|don['’]t)) ${CHANGE_ANYTHING}(?=\*{0,2}(?:[.!]|$))`,
      String.raw`(?<=^(?:[-*] |#{1,3} )?\*{0,2}|\. \*{0,2}|^description: ["']?)${ADVERB}${READ_ONLY}(?=[*"']{0,2}(?:[.;:!]| [—–-] |$)| (?:code )?(?:skill|mode|review|audit|analysis|diagnos|inspect|explor))`,
      '(?:本|此|这个)(?:技能|命令)(?:是|为)?只读|このスキルは読み取り専用|이 스킬은 읽기 전용',
    ].join('|'),
    'gim',
  ),
}));

const HINT =
  /read.only|(?:not|n['’]t|never|no way to|unable to) (?:modif|change|edit|write|alter|touch|create)|只读|読み取り専用|읽기 전용/i;

/** The words in which a skill says of itself that it changes nothing. */
export const readOnlyClaim = memoized(({ file: { text } }: Skill): ReadOnlyClaim | undefined => {
  if (!HINT.test(text)) return undefined;
  const prose = withoutCode(text);
  const { unable, unwilling } = patterns();
  for (const pattern of [unable, unwilling]) {
    for (const match of prose.matchAll(pattern)) {
      const span = spanAt(match.index, match[0].length);
      const [restOfSentence = ''] = prose.slice(span.end, span.end + 80).split(/[.\n]/);
      const isQuoted =
        /["“`]/.test(prose.charAt(span.start - 1)) && /^\p{L}*$/u.test(prose.slice(span.start - 3, span.start - 2));
      if (isQuoted || /\b(?:during|until|unless|except|by default)\b/i.test(restOfSentence)) continue;
      return { ...span, saysUnable: pattern === unable };
    }
  }
  return undefined;
});

/** Fenced lines become blank, and keep their length. */
function withoutCode(text: string): string {
  let isInCode = false;
  return text.replace(/.+/g, (line) => {
    if (/^\s*(?:```|~~~)/.test(line)) isInCode = !isInCode;
    return isInCode ? ' '.repeat(line.length) : line;
  });
}
