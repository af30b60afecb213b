import type { Gates, StepRelease } from '../../guard/gates';
import { releasesIn } from '../../guard/releases';
import type { Checkpoint } from '../../skill/body/body';
import type { Skill } from '../../skill/skill';
import { textOf } from '../../text/span';

const MOST_WORDS = 200;

/** The release for a checkpoint, named after the skill and the step's number: `write-3`. */
export function stepOf(skill: Skill, checkpoint: Checkpoint, gates: Gates): StepRelease {
  const checkpoints = skill.checkpoints();
  const index = checkpoints.findIndex(({ span }) => span.start === checkpoint.span.start);
  const words = wordsOf(skill, checkpoint);
  const number = numberOf(skill, checkpoint) ?? String(index + 1);
  const sameNumber = checkpoints.slice(0, index).filter((each) => numberOf(skill, each) === number).length;
  const name = `${skill.place.name.replace(/\s+/g, '-')}-${number}`;
  const isTaken = (step: string): boolean =>
    releasesIn(gates).some((release) => 'step' in release && release.step === step && release.checkpoint !== words);
  for (let count = sameNumber; ; count++) {
    const step = count ? `${name}.${count + 1}` : name;
    if (!isTaken(step)) return { step, checkpoint: words };
  }
}

/** The checkpoint's line without its Markdown. */
export function wordsOf({ file }: Skill, { span }: Checkpoint): string {
  const line = textOf(file.text, file.lineSpan(file.lineNumberAt(span.start)));
  return Array.from(line.replace(/^[\s#>*+-]*(?:\d+[.)])?|\*\*/g, '').trim())
    .slice(0, MOST_WORDS)
    .join('');
}

function numberOf({ file, frontmatter }: Skill, { span }: Checkpoint): string | undefined {
  const before = file.text.slice(frontmatter.bodyStart, file.lineSpan(file.lineNumberAt(span.start)).end);
  const last = (pattern: RegExp): string | undefined => Array.from(before.matchAll(pattern)).at(-1)?.[1];
  return last(/^#{1,6} {1,3}(?:step |phase )?(\d{1,3})\b/gim) ?? last(/^(\d{1,3})[.)] /gm);
}
