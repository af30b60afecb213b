import { hasFlag, readArguments } from '../shell/arguments';
import type { Invocation, Word } from '../shell/invocation';
import { lists } from '../shell/words';
import { kindOfName } from './names';

export interface Task {
  /** `make`, `package` for a `package.json` script, `script` for a file, or another runner's name, such as `just`. */
  readonly runner: string;
  /** The task, or the script's path as written. */
  readonly name: string;
  /** Where a flag such as `make -C` sends the runner. */
  readonly folder?: string;
}

interface Runner {
  readonly runner: string;
  readonly programs: string;
  readonly valued?: string;
  readonly folder?: string;
  /** Subcommands after which the task stands. */
  readonly verbs?: string;
  /** Whether the task can also stand without one. */
  readonly needsVerb?: boolean;
  readonly takesSeveral?: boolean;
  readonly dryRun?: string;
  /** Flags after the task's name go to the task. */
  readonly passesFlagsOn?: boolean;
}

const PACKAGE = {
  runner: 'package',
  valued: '--filter -F --workspace --prefix -C --dir --cwd',
  folder: '--prefix -C --dir --cwd',
  verbs: 'run run-script',
};

export const RUNNERS: readonly Runner[] = [
  {
    runner: 'make',
    programs: 'make gmake',
    valued: '-C --directory -f --file -I -o -W',
    folder: '-C --directory',
    takesSeveral: true,
    dryRun: '-n --just-print',
  },
  { ...PACKAGE, programs: 'npm', valued: `${PACKAGE.valued} -w`, verbs: `${PACKAGE.verbs} rum urn`, needsVerb: true },
  { ...PACKAGE, programs: 'pnpm yarn bun' },
  {
    runner: 'just',
    programs: 'just',
    valued: '-f --justfile -d --working-directory',
    dryRun: '-n --show -s',
    passesFlagsOn: true,
  },
  {
    runner: 'task',
    programs: 'task',
    valued: '-d --dir -t --taskfile',
    takesSeveral: true,
    dryRun: '-n --dry --summary',
  },
  { runner: 'rake', programs: 'rake', valued: '-f -C', takesSeveral: true, dryRun: '-n -T -D' },
  {
    runner: 'mise',
    programs: 'mise',
    valued: '-C --cd -E --env',
    verbs: 'run r',
    needsVerb: true,
    dryRun: '-n',
    passesFlagsOn: true,
  },
  { runner: 'deno', programs: 'deno', verbs: 'task', needsVerb: true },
  { runner: 'composer', programs: 'composer', verbs: 'run run-script', needsVerb: true },
  { runner: 'turbo', programs: 'turbo', valued: '--filter -F', verbs: 'run', takesSeveral: true, dryRun: '--dry' },
  { runner: 'nx', programs: 'nx', verbs: 'run' },
  { runner: 'fastlane', programs: 'fastlane', verbs: 'ios android mac' },
  { runner: 'fab', programs: 'fab', valued: '-H' },
];

export const SCRIPT_EXTENSION = /\.(?:sh|bash|zsh|ps1|py|rb|pl|[cm]?[jt]s|bat)$/;

/** The task or script that a command runs. Of several, the one whose name is destructive, else the first. */
export function taskOf(invocation: Invocation): Task | undefined {
  const tasks = tasksOf(invocation);
  return tasks.find(({ name }) => kindOfName(name)) ?? tasks[0];
}

export const runnerOf = (program: string): Runner | undefined =>
  RUNNERS.find(({ programs }) => lists(programs, program));

export function tasksOf(invocation: Invocation): Task[] {
  const runner = runnerOf(invocation.program);
  if (!runner) return isScript(invocation) ? [{ runner: 'script', name: invocation.path.value }] : [];
  const { flags } = readArguments(invocation.args, runner);
  const folder = flags.find(({ name }) => lists(runner.folder, name))?.value?.value;
  return taskWords(invocation, runner).map(({ value }) => ({
    runner: runner.runner,
    name: value,
    ...(folder && { folder }),
  }));
}

export function taskWords({ program, args }: Invocation, runner: Runner): Word[] {
  const parsed = readArguments(args, runner);
  if (hasFlag(parsed, '--version')) return [];
  let words = parsed.operands.filter(({ value }) => !/^\w+=|^\d+$/.test(value));
  if (program === 'yarn' && words[0]?.value === 'workspace') words = words.slice(2);
  const verb = words.findIndex(({ value, after }) => lists(runner.verbs, value) || !after);
  if (lists(runner.verbs, words[verb]?.value ?? '-')) words = words.slice(verb + 1);
  else if (runner.needsVerb) return [];
  return runner.takesSeveral ? words : words.slice(0, 1);
}

function isScript({ program, path }: Invocation): boolean {
  if (/^\/(?:usr|bin|sbin|etc)\/|node_modules\/|^@/.test(path.value) || /\s/.test(program)) return false;
  // `/deploy` is a slash command, and `docs/release.md` a document.
  return SCRIPT_EXTENSION.test(program) || (/.[/\\]/.test(path.value) && /^[\w-]+$/.test(program));
}
