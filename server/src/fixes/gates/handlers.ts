import type { Gates } from '../../guard/gates';
import { FILE_TOOLS, GUARD_FILE, guardFolderIn, SCHEDULING_TOOLS, SHELL_TOOLS } from '../../guard/layout';
import { releasingSkills, watchedSkills } from '../../guard/releases';
import { isRecord } from '../../guard/shape';
import type { Owner } from '../../workspace/place';
import { guardPathOf } from './installed';
import { listAt, removeValue, setValue, valueAt } from './json-edit';

export const GUARD_EVENTS = ['PreToolUse', 'UserPromptExpansion', 'PreSkillShellCommand'] as const;
export type GuardEvent = (typeof GUARD_EVENTS)[number];

const TIMEOUT_SECONDS = 20;

/** Leaves a settings or hooks file with just the guard's handlers that these gates need. */
export function withHandlers(
  text: string,
  owner: Owner,
  served: readonly Gates[],
  events: readonly GuardEvent[],
): string {
  const script = scriptOf(owner);
  return events.reduce((result, event) => {
    const matcher = MATCHERS[event](served);
    // With `onFailure`, a missing Node would block commands that no gate names.
    const onFailure = event === 'UserPromptExpansion' ? undefined : 'block';
    const handler = { type: 'command', command: 'node', args: [script], onFailure, timeout: TIMEOUT_SECONDS };
    return withGroup(result, event, script, matcher ? { matcher, hooks: [handler] } : undefined);
  }, text);
}

/** Exec form expands these two variables, but neither `~` nor `$HOME`. */
function scriptOf(owner: Owner): string {
  if (owner.scope === 'personal') return guardPathOf(owner);
  const base = owner.scope === 'plugin' ? '${CLAUDE_PLUGIN_ROOT}' : '${CLAUDE_PROJECT_DIR}/.claude';
  return `${guardFolderIn(base)}/${GUARD_FILE}`;
}

/** An empty matcher means that the event is not needed. */
const MATCHERS: Record<GuardEvent, (served: readonly Gates[]) => string> = {
  PreToolUse: (served) => [...new Set(served.flatMap(toolsOf))].join('|'),
  UserPromptExpansion(served) {
    if (served.some((gates) => gates.policy)) return '*';
    const names = [...new Set(served.flatMap(watchedSkills))].map((name) => name.replace(/[$(-+.?[-^{-}]/g, '\\$&'));
    return names.length ? `^(${names.join('|')})$` : '';
  },
  PreSkillShellCommand: (served) =>
    served.some(({ gates }) => gates.some((gate) => gate.loadTime)) ? SHELL_TOOLS.join('|') : '',
};

function toolsOf(gates: Gates): string[] {
  const matches = gates.gates.map((gate) => gate.match);
  const watchesFiles =
    gates.harden || gates.readOnly?.length || releasingSkills(gates).length || matches.some((match) => 'path' in match);
  return [
    ...(matches.length || watchesFiles ? SHELL_TOOLS : []),
    ...(watchesFiles ? FILE_TOOLS : []),
    ...(gates.policy || watchedSkills(gates).length ? ['Skill'] : []),
    ...(releasingSkills(gates).length ? SCHEDULING_TOOLS : []),
    ...matches.flatMap((match) => ('tool' in match ? [match.tool] : [])),
  ];
}

function withGroup(
  text: string,
  event: GuardEvent,
  script: string,
  wanted: { matcher: string; hooks: object[] } | undefined,
): string {
  const path = ['hooks', event];
  const groups = listAt(text, path);
  const handlersOf = (group: unknown): unknown[] => (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []);
  const isOurs = (handler: unknown): boolean =>
    isRecord(handler) && Array.isArray(handler.args) && handler.args[0] === script;
  const at = groups.findLastIndex((group) => handlersOf(group).some(isOurs));
  if (at < 0) return wanted ? setValue(text, [...path, groups.length], wanted) : text;

  const handlers = handlersOf(groups[at]);
  if (handlers.length > 1 || !wanted) {
    const ours = handlers.length > 1 ? [at, 'hooks', handlers.findIndex(isOurs)] : [at];
    return withGroup(removeValue(text, [...path, ...ours]), event, script, wanted);
  }
  return Object.entries(wanted).reduce(
    (result, [key, value]) =>
      isSame(valueAt(result, [...path, at, key]), value) ? result : setValue(result, [...path, at, key], value),
    text,
  );
}

/** Claude Code reorders keys when it saves settings. */
const isSame = (a: unknown, b: unknown): boolean => {
  const sorted = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
};
