import { absolutePath } from '../disk/machine';
import { ACTIONS } from '../fixes';
import type { Action, ActionOptions, Plan } from '../fixes/action';
import { planMends } from '../service/mends';
import type { Service } from '../service/service';
import { InputError } from '../text/input-error';
import { applyPlan } from './apply-plan';
import { shownPath, targetsOf, withService } from './session';
import { exactlyOne, EXIT, oneOf, parseFlags, type Subcommand } from './subcommand';

const ACTION_FLAGS = {
  line: { type: 'string' },
  decision: { type: 'string' },
  scope: { type: 'string' },
  subfolders: { type: 'boolean' },
  path: { type: 'string', multiple: true },
  on: { type: 'string' },
  command: { type: 'string', multiple: true },
  step: { type: 'string' },
  floor: { type: 'boolean' },
  'disable-skill-shell': { type: 'boolean' },
} as const;

/** With any other action, such a flag would be dropped without a word. */
const ONLY_FOR = {
  subfolders: 'hook',
  path: 'step-gate',
  on: 'step-gate',
  command: 'step-gate',
  step: 'step-gate',
  floor: 'read-only',
  'disable-skill-shell': 'harden',
};

type ActionFlags = ReturnType<typeof parseFlags<typeof ACTION_FLAGS>>['values'];

export const fix: Subcommand = {
  help: `skillgate fix FILE --action ACTION
skillgate fix [PATH…]

With --action, does what the editor's action does. Without it, applies only the fixes that change
no permission and no meaning. It writes all of a fix or none of it.

${ACTIONS.map(({ name, summary }) => `  ${name.padEnd(16)}${summary}`).join('\n')}

  --dry-run                 print the diff and write nothing
  --line N                  the command or checkpoint to act on (default: every uncovered command)
  --decision ask|deny       hook, permission, split, step-gate: what happens at the gate
  --scope skill|everywhere  hook, split, step-gate: once this skill was invoked, or always
  --subfolders              hook: also hold, from user settings, in sessions started in a subfolder
  --path GLOB               step-gate: files to hold, from the project's root; repeatable
  --on create|edit          step-gate: hold only creating those files, or only editing them
  --command WORDS           step-gate: a command to hold, such as "make proof"; repeatable
  --step NAME               step-gate: what the user types after /pass
  --floor                   read-only: add the lasting permissions.deny floor instead
  --disable-skill-shell     harden: also turn off every skill's ! commands`,

  run(args) {
    const { values, positionals } = parseFlags(args, {
      ...ACTION_FLAGS,
      action: { type: 'string' },
      'dry-run': { type: 'boolean' },
    });
    const stray = values.action === undefined && Object.keys(ACTION_FLAGS).find((flag) => flag in values);
    if (stray) throw new InputError(`--${stray} needs --action.`);
    return withService(values, async (service) => {
      if (values.action === undefined) return mend(service, targetsOf(positionals), values['dry-run']);
      const [file, action] = [exactlyOne(positionals, 'skill file'), actionNamed(values.action)];
      const misplaced = Object.entries(ONLY_FOR).find(([flag, name]) => flag in values && name !== action.name);
      if (misplaced) throw new InputError(`--${misplaced[0]} needs --action ${misplaced[1]}.`);
      const plan = await service.settled(() => planAction(service, file, action, optionsOf(values)));
      applyPlan(plan, service, values['dry-run']);
      return EXIT.clean;
    });
  },
};

/** Each file is a fix of its own, so one that cannot be mended stops no other. */
function mend(service: Service, paths: readonly string[], dryRun?: boolean): number {
  const refusals = new Set<string>();
  let mended = 0;
  for (const path of service.scan(paths).skills) {
    try {
      const plan = planMends(service, path);
      if (!plan.changes.length) continue;
      applyPlan(plan, service, dryRun);
      mended += 1;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.add(`${shownPath(path)}: ${error.message}`);
    }
  }
  if (refusals.size) throw new InputError([...refusals].join('\n'));
  if (!mended) applyPlan({ changes: [], notice: [] }, service);
  return EXIT.clean;
}

function planAction(service: Service, file: string, action: Action, options: ActionOptions): Plan {
  return service.plan(absolutePath(file), (skill, project) => {
    const lastLine = skill.file.lineNumberAt(skill.file.text.length - 1);
    if ((options.line ?? 0) > lastLine)
      throw new InputError(`There is no line ${options.line}: ${file} has ${lastLine}.`);
    return action.plan(skill, project, options);
  });
}

function actionNamed(name: string): Action {
  const names = ACTIONS.map((action) => action.name);
  return ACTIONS[names.indexOf(oneOf('action', name, names))] as Action;
}

function optionsOf(flags: ActionFlags): ActionOptions {
  const { line, decision, scope, on } = flags;
  if (line !== undefined && !/^[1-9]\d*$/.test(line))
    throw new InputError(`--line must be a line number, not "${line}".`);
  return {
    line: line === undefined ? undefined : Number(line),
    decision: decision === undefined ? undefined : oneOf('decision', decision, ['ask', 'deny']),
    scope: scope === undefined ? undefined : oneOf('scope', scope, ['skill', 'everywhere']),
    on: on === undefined ? undefined : oneOf('on', on, ['create', 'edit']),
    subfolders: flags.subfolders,
    paths: flags.path,
    commands: flags.command,
    step: flags.step,
    floor: flags.floor,
    disableSkillShell: flags['disable-skill-shell'],
  };
}
