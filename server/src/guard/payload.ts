import { fromNative } from '../workspace/paths';
import { KEEP_ASK } from './lost-ask';
import { isRecord } from './shape';
import type { Stop, ToolCall } from './situation';
import type { SkillCall } from './skill-use';

/** What Claude Code sends a hook, as far as the guard reads it. */
export interface Payload {
  readonly event: string;
  readonly conversation: string;
  readonly turn: string | undefined;
  readonly cwd: string;
  readonly mayBypassPrompts: boolean;
  readonly call?: ToolCall;
  readonly skill?: SkillCall;
}

export function parsePayload(source: string): Payload {
  const fields: unknown = JSON.parse(source);
  if (!isRecord(fields)) throw new Error('its input is not a JSON object');
  const event = textIn(fields, 'hook_event_name');
  const common = {
    event,
    conversation: textIn(fields, 'session_id'),
    turn: typeof fields.prompt_id === 'string' ? fields.prompt_id : undefined,
    cwd: fromNative(textIn(fields, 'cwd')),
    mayBypassPrompts: fields.permission_mode !== 'default' && fields.permission_mode !== 'acceptEdits',
  };
  if (event === 'UserPromptExpansion') {
    const args = typeof fields.command_args === 'string' ? fields.command_args : '';
    return { ...common, skill: { name: textIn(fields, 'command_name'), args, typed: true } };
  }
  const [tool, input] = [textIn(fields, 'tool_name'), fields.tool_input];
  if (!isRecord(input)) throw new Error('its input has no tool_input');
  const skill = tool === 'Skill' ? { name: textIn(input, 'skill'), args: '', typed: false } : undefined;
  return { ...common, call: { tool, input }, skill };
}

export function answerTo({ event, call, mayBypassPrompts }: Payload, { decision, reason }: Stop): string {
  if (event === 'UserPromptExpansion') return JSON.stringify({ decision: 'block', reason });
  // Nobody can be asked while a skill loads.
  const permissionDecision = event === 'PreToolUse' ? decision : 'deny';
  const updatedInput =
    permissionDecision === 'ask' && mayBypassPrompts && call?.tool === 'Bash'
      ? { ...call.input, command: KEEP_ASK + String(call.input.command) }
      : undefined;
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: event, permissionDecision, permissionDecisionReason: reason, updatedInput },
  });
}

function textIn(fields: Readonly<Record<string, unknown>>, key: string): string {
  const value = fields[key];
  if (typeof value !== 'string') throw new Error(`its input has no ${key}`);
  return value;
}
