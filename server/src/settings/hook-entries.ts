import { HOOK_EVENTS } from '../facts/hook-events';
import { listed, quoted } from '../text/wording';
import { isList, isObject, isText, respelling, type DataObject, type DataPath, type Defect } from './data';
import { mistyped, type ValueType } from './value-types';

export interface Hooks {
  /** The handlers that are well formed, also where a defect beside them drops them. */
  readonly entries: readonly HookEntry[];
  readonly defects: readonly Defect[];
}

export interface HookEntry {
  readonly event: string;
  readonly matcher?: string;
  readonly handler: Handler;
  /** Such as `['hooks', 'PreToolUse', 0, 'hooks', 1]`. */
  readonly path: DataPath;
}

export interface Handler {
  readonly type: string;
  readonly command?: string;
  readonly args?: readonly string[];
  readonly shell?: 'bash' | 'powershell';
  readonly if?: string;
  readonly timeout?: number;
  readonly once?: boolean;
  readonly async?: boolean;
  readonly asyncRewake?: boolean;
  readonly onFailure?: string;
}

/** Claude Code would rather drop a settings file than run it without one of these hooks. */
const GUARDING_EVENTS = ['PreToolUse', 'PermissionRequest'];

const ANY_HANDLER = { if: 'text', timeout: 'positive', statusMessage: 'text', once: 'boolean' } as const;
const FAILURE = { onFailure: ['block', 'continue'] } as const;

/** The first field of each type is required. */
const HANDLER_FIELDS: Readonly<Record<string, Readonly<Record<string, ValueType>>>> = {
  command: {
    command: 'text',
    args: 'texts',
    shell: ['bash', 'powershell'],
    async: 'boolean',
    asyncRewake: 'boolean',
    ...FAILURE,
  },
  http: { url: 'text', headers: 'object', allowedEnvVars: 'texts', ...FAILURE },
  mcp_tool: { server: 'text', tool: 'text', input: 'object' },
  prompt: { prompt: 'text', model: 'text' },
  agent: { prompt: 'text', model: 'text' },
};

export const EVENT_NAMES = Object.keys(HOOK_EVENTS);

/** Validates the value of a `hooks` key, in settings or in frontmatter. Paths start with `hooks`. */
export function readHooks(hooks: unknown): Hooks {
  const entries: HookEntry[] = [];
  const defects: Defect[] = [];
  if (hooks === undefined) return { entries, defects };
  if (!isObject(hooks)) {
    const action = 'Make it an object with a key for each event, such as `PreToolUse`.';
    return { entries, defects: [{ path: ['hooks'], fault: '`hooks` is not an object', action, voidsFile: false }] };
  }
  for (const [event, groups] of Object.entries(hooks)) {
    const path = ['hooks', event];
    const voidsFile = GUARDING_EVENTS.includes(event);
    if (!EVENT_NAMES.includes(event)) defects.push(unknownEvent(event));
    else if (!isList(groups)) defects.push({ path, voidsFile, ...notAList(event, groups) });
    else groups.forEach((group, index) => readGroup(event, group, [...path, index], voidsFile));
  }
  return { entries, defects };

  function readGroup(event: string, group: unknown, path: DataPath, voidsFile: boolean): void {
    if (!isObject(group) || !isList(group.hooks)) {
      defects.push({ path, voidsFile, ...flatGroup(group) });
      return;
    }
    const { matcher } = group;
    if (matcher !== undefined && !isText(matcher)) {
      defects.push({ path: [...path, 'matcher'], voidsFile, ...badMatcher(matcher) });
      return;
    }
    group.hooks.forEach((handler, index) => {
      const handlerPath = [...path, 'hooks', index];
      const found = handlerDefects(handler, handlerPath, voidsFile);
      defects.push(...found);
      if (!found.length) entries.push({ event, matcher, handler: handler as Handler, path: handlerPath });
    });
  }
}

type Fault = Pick<Defect, 'fault' | 'action' | 'replacement'>;

function handlerDefects(handler: unknown, path: DataPath, voidsFile: boolean): Defect[] {
  const defect = (fault: Fault): Defect[] => [{ path, voidsFile, ...fault }];
  if (!isObject(handler)) {
    return defect({
      fault: isText(handler) ? 'This hook is a bare string' : 'This hook is not an object',
      action: 'Write it as an object with `type` and `command`.',
      replacement: isText(handler) ? { title: 'Wrap it in a command hook', value: asHandler(handler) } : undefined,
    });
  }
  const types = Object.keys(HANDLER_FIELDS);
  if (handler.type === undefined) {
    const title = 'Add the type `command`';
    return defect({
      fault: 'This hook has no `type`',
      action: `Add one: ${listed(types.map(quoted), 'or')}.`,
      replacement: isText(handler.command) ? { title, value: asHandler(handler) } : undefined,
    });
  }
  const fields = isText(handler.type) && types.includes(handler.type) ? HANDLER_FIELDS[handler.type] : undefined;
  const [required] = Object.keys(fields ?? {});
  if (required && handler[required] === undefined) {
    return defect({ fault: `This hook has no ${quoted(required)}`, action: 'Add it.' });
  }
  return mistyped(handler, { type: types, ...ANY_HANDLER, ...fields }, path, voidsFile);
}

const asHandler = (handler: string | DataObject): DataObject =>
  isText(handler) ? { type: 'command', command: handler } : { type: 'command', ...handler };

function unknownEvent(event: string): Defect {
  const meant = respelling(event, EVENT_NAMES);
  return {
    path: ['hooks', event],
    inKey: true,
    fault: `${quoted(event)} is not a hook event`,
    action: meant ? `Write ${quoted(meant)}.` : 'Name one that Claude Code has, such as `PreToolUse`.',
    voidsFile: false,
    replacement: meant ? { title: `Rename it to ${quoted(meant)}`, value: meant } : undefined,
  };
}

function notAList(event: string, groups: unknown): Fault {
  const value = isObject(groups) && isList(groups.hooks) ? [groups] : undefined;
  return {
    fault: `${quoted(event)} is not a list`,
    action: 'Make it a list of entries, each with `matcher` and `hooks`.',
    replacement: value && { title: 'Wrap it in a list', value },
  };
}

function flatGroup(group: unknown): Fault {
  const { matcher, ...handler } = isObject(group) ? group : { matcher: undefined, command: group };
  const value = isText(handler.command) ? { matcher, hooks: [asHandler(handler)] } : undefined;
  return {
    fault: 'This entry has no `hooks` list',
    action: 'Put the command in one, beside `matcher`.',
    replacement: value && { title: 'Move the command into a `hooks` list', value },
  };
}

function badMatcher(matcher: unknown): Fault {
  const value = isList(matcher) && matcher.every(isText) ? matcher.join('|') : undefined;
  return {
    fault: '`matcher` is not text',
    action: 'Write the tool names as one text, such as `Bash|PowerShell`.',
    replacement: value ? { title: `Write ${quoted(value)}`, value } : undefined,
  };
}
