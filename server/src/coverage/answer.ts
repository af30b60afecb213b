import { isObject, type DataObject } from '../settings/data';
import { mistyped, type ValueType } from '../settings/value-types';
import { quoted } from '../text/wording';
import type { HookRun } from './hook-run';

/** What Claude Code makes of one run of a hook. */
export type Answer =
  | { readonly decision: 'deny' | 'ask' | 'allow' | 'silent'; readonly rewritten?: string }
  /** The hook went wrong, which stops the call only under `onFailure: "block"`. */
  | { readonly decision: 'failed'; readonly problem: string; readonly inOutput: boolean }
  /** The hook answered in a way that Claude Code does not read. */
  | { readonly decision: 'unheard'; readonly problem: string }
  | { readonly decision: 'unknown'; readonly problem: string };

const BLOCKING_EXIT = 2;
const OUTPUT_TYPES: Record<string, ValueType> = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'text',
  decision: ['approve', 'block'],
  reason: 'text',
  systemMessage: 'text',
  hookSpecificOutput: 'object',
};
const SPECIFIC_TYPES: Record<string, ValueType> = {
  permissionDecision: ['allow', 'deny', 'ask', 'defer'],
  permissionDecisionReason: 'text',
  updatedInput: 'object',
  additionalContext: 'text',
};
const JSON_REFUSAL = /"(permissionDecision|decision|block)"\s*:\s*("(deny|ask|block)"|true)/i;

/** A problem is a clause whose subject is the hook: "exits 1". */
export function answerOf(run: HookRun, event: string): Answer {
  if (run.outcome === 'unknown') return { decision: 'unknown', problem: run.reason };
  if (run.outcome === 'timed-out') return { decision: 'failed', problem: 'runs past its timeout', inOutput: false };
  if (run.exitCode === BLOCKING_EXIT) return { decision: 'deny' };
  const answer = printedAnswer(run.stdout.trim(), event);
  if (run.exitCode !== 0 && (answer.decision === 'silent' || answer.decision === 'unheard')) {
    return { decision: 'failed', problem: `exits ${run.exitCode}`, inOutput: false };
  }
  const isMisdirected = answer.decision === 'silent' && JSON_REFUSAL.test(run.stderr);
  return isMisdirected ? { decision: 'unheard', problem: 'prints its JSON to stderr and not to stdout' } : answer;
}

function printedAnswer(stdout: string, event: string): Answer {
  const unheard = (problem: string): Answer => ({ decision: 'unheard', problem });
  const invalid = (problem: string): Answer => ({ decision: 'failed', problem, inOutput: true });
  if (!stdout.startsWith('{')) {
    return JSON_REFUSAL.test(stdout) ? unheard('prints other text before its JSON') : { decision: 'silent' };
  }
  const output = parsed(stdout);
  if (!output) return invalid('prints something that is not one valid JSON object');
  const specific = isObject(output.hookSpecificOutput) ? output.hookSpecificOutput : undefined;
  const [defect] = [
    ...mistyped(output, OUTPUT_TYPES, [], false),
    ...mistyped(specific ?? {}, SPECIFIC_TYPES, [], false),
  ];
  if (defect) return invalid(`prints JSON in which ${defect.fault}`);
  if (specific && specific.hookEventName !== event) {
    return invalid(`prints JSON without ${quoted(`"hookEventName": "${event}"`)}`);
  }
  const decision = decisionIn(output, specific ?? {});
  const rewritten = isObject(specific?.updatedInput) ? specific.updatedInput.command : undefined;
  if (decision === 'silent' && output.continue === false) return unheard('answers only `"continue": false`');
  if (decision === 'silent' && JSON_REFUSAL.test(stdout)) return unheard('prints its decision in the wrong place');
  return { decision, rewritten: typeof rewritten === 'string' ? rewritten : undefined };
}

function decisionIn(output: DataObject, specific: DataObject): 'deny' | 'ask' | 'allow' | 'silent' {
  const said = specific.permissionDecision ?? (isObject(specific.decision) ? specific.decision.behavior : undefined);
  if (output.decision === 'block' || said === 'deny') return 'deny';
  if (said === 'ask') return 'ask';
  return said === 'allow' || output.decision === 'approve' ? 'allow' : 'silent';
}

function parsed(json: string): DataObject | undefined {
  try {
    return JSON.parse(json) as DataObject;
  } catch {
    return undefined;
  }
}
