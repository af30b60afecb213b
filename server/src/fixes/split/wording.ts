// What the split adds to the three skills. The reader is the model that runs them.
import { markdownCode } from '../../text/markdown-text';
import { listed } from '../../text/wording';
import type { Passing } from './arguments';
import type { Halves } from './halves';
import type { Part } from './parts';
import type { Values } from './values';

export interface Handover {
  readonly halves: Halves;
  readonly passing: Passing;
  readonly values: Values;
}

export function handoverSection({ halves, passing, values }: Handover, remaining: readonly Part[]): string {
  const execute = `/${halves.execute.invocation}`;
  const line = [execute, ...passing.words, ...values.handed.map((name) => `${name}="…"`)].join(' ');
  return paragraphs(
    `## Hand over to ${execute}`,
    sentences(
      `This skill ends here: ${stepsOf(remaining) ?? 'what remains'} can only be started by the user, with \`${execute}\`.`,
      'Typing it is their go-ahead, so take no other reply for one.',
      `If nothing above stopped you, say what you found and what [the remaining steps](${linkTo(halves.execute.link)}) will do, and end with this line for them to type:`,
    ),
    `\`\`\`text\n${line}\n\`\`\``,
    sentences(
      values.handed.length > 0 &&
        'Replace each … with its value, and leave out any that only the remaining steps can work out. Save a value of several lines to a file, and give its path.',
      passing.inSlots && 'Keep every quoted argument in its place, as "" if it was not given.',
      !passing.words.length && 'Add any arguments that this skill was given.',
    ),
  );
}

export function executeOpening({ halves, passing, values }: Handover, done: readonly Part[], asks: boolean): string {
  const [prepare, execute] = [`/${halves.prepare.invocation}`, `/${halves.execute.invocation}`];
  const hasWords = passing.words.length > 0 || values.handed.length > 0;
  const earlier = `[${stepsOf(done) ?? 'the earlier steps'}](${linkTo(halves.prepare.link)})`;
  return paragraphs(
    sentences(
      `The user typed \`${execute}\`, and that is the confirmation${asks ? ' that the first step below calls for' : ' that this skill needs to go on'}.`,
      `\`${prepare}\` covers ${earlier}: do not repeat that work, and where the text sends you back to it, end your turn and name \`${prepare}\`.`,
    ),
    hasWords && `Typed with it: $ARGUMENTS`,
    sentences(
      values.handed.length > 0 &&
        `Take ${names(values.handed)} from that line; no shell variable is set yet. If a value is missing and the steps below do not work it out, end your turn and name it.`,
      values.secret.length > 0 &&
        `Set ${names(values.secret)} again as \`${prepare}\` does; secrets are not handed over.`,
    ),
  );
}

export function forwarderBody({ prepare, execute }: Halves, isManual: boolean): string {
  return paragraphs(
    `This skill now has two halves: \`/${prepare.invocation}\`, and then \`/${execute.invocation}\`, which only the user can start.`,
    !isManual
      ? `Invoke the \`${prepare.invocation}\` skill with the Skill tool and follow it. Pass it these arguments, if any: $ARGUMENTS`
      : `Only the user can start the first half too. Reply with this line for them to type, and end your turn:\n\n\`\`\`text\n/${prepare.invocation} $ARGUMENTS\n\`\`\``,
  );
}

export const bundledFilesNote = (home: string): string =>
  `The files bundled with this skill are in \`\${CLAUDE_SKILL_DIR}/${home}\`.`;

export const paragraphs = (...texts: (string | false)[]): string => texts.filter(Boolean).join('\n\n');

const sentences = (...texts: (string | false)[]): string => texts.filter(Boolean).join(' ');

const names = (values: readonly string[]): string => listed(values.map(markdownCode));

const linkTo = (path: string): string =>
  path.replace(/[ ()]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

/** "step 3", "steps 3 to 5", or undefined where they have no numbers. */
function stepsOf(steps: readonly Part[]): string | undefined {
  const labels = steps.flatMap(({ label }) => label?.text ?? []);
  if (labels.length === 1 && steps.length === 1) return `step ${labels.join()}`;
  return labels.length > 1 ? `steps ${labels[0]} ${labels.length > 2 ? 'to' : 'and'} ${labels.at(-1)}` : undefined;
}
