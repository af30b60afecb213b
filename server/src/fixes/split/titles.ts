// What the title of a section or step says about its place in the procedure.

/** `3.`, `Step 3:`, `Phase 2b`. */
export interface StepLabel {
  readonly number: number;
  /** The number as written, with any letter or sub-number. */
  readonly text: string;
  /** How much of the title it takes. */
  readonly length: number;
}

const STEP_WORD = 'step|phase|stage|schritt|étape|etapa|paso|passo|fase|шаг|этап|ステップ|手順|步骤|步驟|第|단계';
const NUMBER = String.raw`(\d{1,9}(?:\.\d{1,3})?[a-z]?)`;
const LABEL = new RegExp(
  String.raw`^(?:(?:${STEP_WORD}) ?${NUMBER}(?![a-z\d])步?|${NUMBER}(?=[.):：、]| [-–—]|(?<=\.\d) ))[\s.):：、–—-]*`,
  'i',
);

export function stepLabelOf(title: string): StepLabel | undefined {
  const match = LABEL.exec(title);
  const text = match?.[1] ?? match?.[2];
  return match && text ? { number: parseInt(text), text, length: match[0].length } : undefined;
}

/** One of several ways, of which the agent takes one. */
export const isAlternative = (title: string): boolean =>
  /^(options?|case|path|route|scenario|variant|method|approach|mode|track|phase|step) ([a-z]|\d+)\b(?!')/i.test(
    title,
  ) || /^(otherwise|else|or|alternative(ly)?|either)\b|^(mode|option|subcommand|action): |^\S+ mode\b/i.test(title);

export const isConditional = (title: string): boolean =>
  /^(if|when|unless|in case|for (an? |the )?(staging|prod|production|dev)\b|falls|wenn|si|se)\b|^如果|場合/i.test(
    title,
  );

/** Text that lets someone pick among what follows. */
export const offersChoice = (text: string): boolean =>
  /\b(choose|pick|select) (one|an option|from|between)\b|\bone of (the following|these)\b|\boptions:|\b(these|the following|present|offer) (\w+ )?(options|actions)\b|\bwhich (option|one)\b|\blike to do\b/i.test(
    text,
  );

/** Work that comes before the destructive step. */
export const isPreparation = (title: string): boolean =>
  /\b(pre-?(flight|checks?|deploy|release|publish|conditions?|requisites?)|prepar|before (you|deploy|releas|start)|set ?up|build|tests?\b|checks?\b|validat|preview|dry.run|plan\b|diff\b|gather|bump|confirm|approv|checkpoint)/i.test(
    title,
  );

/** Work or reference that matters only once the destructive step has run. */
export const isFollowUp = (title: string): boolean =>
  /^(post-?|after|verif|monitor|report|summary|roll ?back|recover|revert|undo|clean ?up|next steps?|completion|success|checklist|(expected )?outputs?|notif|follow-?up)/i.test(
    title,
  );

/** Rules and reference, which hold for every step and are none themselves. */
export const isReference = (title: string): boolean =>
  /^(\S+ ){0,2}(rules?|guidelines?|guardrails?|constraints?|invariants?|principles?|conventions?|notes?|gotchas|pitfalls|mistakes|anti-?patterns|red flags|best practices|troubleshooting|error handling|error recovery|failure modes|halt conditions|edge cases|reference|examples?)( \(.*\))?:?$|^(overview|about|purpose|why\b|usage|arguments?|inputs?|parameters|context|when (not )?to use|trigger|safety( posture)?$|important|troubleshooting|related|see also|faq|regeln|hinweise|règles|reglas|regras|invariantes|правила|注意|规则|ルール|규칙|주의)/i.test(
    title,
  );

/** A loose paragraph that states a rule. */
export const statesRule = (text: string): boolean => /\b(never|always|do not|don't|must|important|note)\b/i.test(text);
