import { lazy, remembered } from '../../text/memo';
import { lastAtOrBefore, type SourceFile } from '../../text/source-file';
import { textOf } from '../../text/span';
import type { Checkpoint, Command } from './body';
import { type Ask, isStepTitle } from './checkpoints';
import type { Topic } from './languages/language';
import { type Phrases, phrasesOf } from './languages/phrases';
import { type Block, isCode, leafAt, type MarkdownSource, outlineOf } from './outline';

type Subject = Command & { readonly block: Block };

/** How many earlier checkpoints are tried for one command. */
const LOOK_BACK = 12;
/** In characters: how far a checkpoint that does not name the command reaches within a section, and across steps. */
const REACH = { branch: 400, section: 2500, steps: 5000 };

/** Gives each command the nearest checkpoint that applies to it. None applies to a `!` command, which runs first. */
export function withCheckpoints(commands: Command[], source: MarkdownSource, asks: () => readonly Ask[]): Command[] {
  const find = lazy(() => checkpointFinder(source.file, asks()));
  return commands.map((command) => {
    const block = command.loadTime ? undefined : leafAt(outlineOf(source), command.span.start);
    return block ? { ...command, checkpoint: find()({ ...command, block }) ?? command.checkpoint } : command;
  });
}

function checkpointFinder(file: SourceFile, asks: readonly Ask[]): (subject: Subject) => Checkpoint | undefined {
  const phrases = phrasesOf(file);
  const starts = asks.map((ask) => ask.checkpoint.span.start);
  const rules = asks.filter((ask) => ask.checkpoint.skillWide && ask.isExplicit);
  const ruleByCommand = new Map<string, Ask | undefined>();
  return (subject) => {
    const last = lastAtOrBefore(starts, subject.span.start);
    const earlier = asks
      .slice(Math.max(0, last - LOOK_BACK), last + 1)
      .filter((ask) => ask.checkpoint.span.start < subject.span.start);
    const next = asks[earlier.length ? last + 1 : 0];
    const found =
      earlier.findLast((ask) => standsBefore(file.text, ask, subject, phrases)) ??
      (next && followsClosely(file, next, subject, phrases) ? next : undefined) ??
      remembered(
        ruleByCommand,
        `${subject.danger.label} ${topicsOf(subject).join()} ${MAIN_BRANCH.test(subject.text)}`,
        () =>
          rules.find(
            (rule) => isAbout(rule.sentence, subject, phrases) || isAboutAnything(rule.sentence, subject, phrases),
          ),
      );
    return found?.checkpoint;
  };
}

/** "Before writing the file" ties a checkpoint to that act; "before proceeding" to whatever comes next. */
const OWN_OBJECT =
  /\b(?:before|to) (?!proceed|continu|mov|go|run|execut|start|do|act|tak|mak|any|each|every|the next|step|phase|you|it\b|confirm|approv|the user|review|ask|get)[a-z]+ing\b|\bmay I (?:write|create|update)/i;

function standsBefore(text: string, ask: Ask, subject: Subject, phrases: Phrases): boolean {
  const distance = subject.span.start - ask.checkpoint.span.end;
  const section = ask.block.kind === 'heading' ? ask.block : ask.block.heading;
  const isSameSection = isWithin(subject.block, section);
  if (ask.block === subject.block && !isCode(ask.block)) return true;
  if (isOtherChoice(ask.block, subject.block) && !ask.checkpoint.skillWide) return false;
  const isNamed = isAbout(ask.sentence, subject, phrases);
  if (ask.isConditional)
    return (
      isSameSection &&
      (isNamed ? distance < REACH.section : distance < REACH.branch && isSameItem(ask.block, subject.block))
    );
  if (isNamed) return ask.isExplicit || distance < REACH.steps;
  if (OWN_OBJECT.test(ask.sentence) && !/\bcommit/i.test(ask.sentence)) return false;
  if (namesOtherAct(ask.sentence, subject, phrases)) return isSameSection && distance < REACH.branch;
  if (isSameSection && (section === subject.block.heading || section?.level !== 1)) return distance < REACH.section;
  return ask.isExplicit && distance < REACH.steps && areInSequence(text, section, subject.block.heading);
}

/** "Run `x`, but ask first", or a note directly under the code. */
function followsClosely(file: SourceFile, ask: Ask, subject: Subject, phrases: Phrases): boolean {
  const { start } = ask.checkpoint.span;
  if (file.lineNumberAt(start) === file.lineNumberAt(subject.span.start)) {
    if (ask.isExplicit && !/\b(?:then|after that|afterwards)\b/i.test(file.text.slice(subject.span.end, start)))
      return true;
  }
  const isNear = ask.block.heading === subject.block.heading && start - subject.block.span.end < REACH.branch;
  const looksBack = /\b(?:first|before (?:running|executing|doing))\b/i.test(ask.sentence) && !isCode(ask.block);
  return (
    isNear &&
    ask.isExplicit &&
    ask.block.kind !== 'heading' &&
    (looksBack || (phrases.has('always', ask.sentence) && isAbout(ask.sentence, subject, phrases)))
  );
}

function isWithin(block: Block, section: Block | undefined): boolean {
  for (let heading = block.heading; heading; heading = heading.heading) if (heading === section) return true;
  return block.heading === section;
}

function isSameItem(ask: Block, command: Block): boolean {
  const item = ask.parent?.kind === 'item' ? ask.parent : undefined;
  return !item || command.span.start < item.span.end || (isCode(command) && command.span.start - item.span.end < 4);
}

/** Rows of one table are cases, not steps. */
const isOtherChoice = (ask: Block, command: Block): boolean => ask.kind === 'row' && ask.parent === command.parent;

/** Both lie under numbered steps of one procedure, or the command's section directly follows. */
function areInSequence(text: string, from: Block | undefined, to: Block | undefined): boolean {
  const stepOf = (heading?: Block): Block | undefined =>
    heading && (stepOf(heading.heading) ?? (isStepTitle(text, heading) ? heading : undefined));
  const [first, second] = [stepOf(from), stepOf(to)];
  if (first && second) return first.heading === second.heading;
  return from !== undefined && /confirm|approv|checkpoint/i.test(textOf(text, from.content));
}

const MAIN_BRANCH = /\b(?:main|master|protected|default branch)\b/i;
const ACTS: readonly Topic[] = ['push', 'force', 'merge', 'publish', 'deploy', 'delete'];

function topicsOf({ danger, text }: Subject): Topic[] {
  if (danger.kind !== 'push')
    return /\b(?:delete|destroy|uninstall|rm|remove)\b/.test(text) ? [danger.kind, 'delete'] : [danger.kind];
  if (/merge/i.test(danger.label)) return ['merge'];
  if (/--force|\s-f\b/.test(text)) return ['push', 'force'];
  if (/--delete|\s:\S/.test(text)) return ['push', 'delete'];
  return /tag|\sv[\d$<{X]/i.test(text) ? ['push', 'publish'] : ['push'];
}

function isAbout(sentence: string, subject: Subject, phrases: Phrases): boolean {
  const topics = topicsOf(subject);
  let words = sentence;
  // A rule on forced pushes, or on pushes to the main branch, says nothing of other pushes.
  if (!topics.includes('force'))
    words = words.replace(/(?:force|强制|強制|강제)[- ]?(?:push|推送|プッシュ|푸시)|push (?:--force|-f)/gi, '');
  if (!MAIN_BRANCH.test(subject.text))
    words = words.replace(/push\w* (?:directly )?to (?:the |a )?`?(?:main|master|protected)/gi, '');
  return (
    words.toLowerCase().includes(subject.danger.label.toLowerCase()) ||
    topics.some((topic) => phrases.isAbout(topic, words))
  );
}

/** Few authors count a plain push among "destructive operations". */
const isAboutAnything = (sentence: string, subject: Subject, phrases: Phrases): boolean =>
  phrases.isAbout('anything', sentence) &&
  (topicsOf(subject).join() !== 'push' || !/destructive|irreversible|dangerous/i.test(sentence));

const namesOtherAct = (sentence: string, subject: Subject, phrases: Phrases): boolean =>
  phrases.has('always', sentence) &&
  !isAboutAnything(sentence, subject, phrases) &&
  ACTS.some((topic) => phrases.isAbout(topic, sentence));
