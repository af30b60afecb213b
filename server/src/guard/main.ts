// The hook. It runs on every shell call, and compiling the shell parser would take most of its time. So the build hands
// it the decision as text, which it compiles only for a command that may matter, and then through V8's code cache.
import { readFileSync, writeSync } from 'node:fs';
import { Script } from 'node:vm';
import { messageOf } from '../text/input-error';
import { readCached, writeCached } from './cache';
import { GATES_FILE, STATE_NAME } from './layout';
import type * as Decision from './respond';
import { isUnrelated } from './shortcut';

/** respond.ts, bundled into a function of `require`, and a digest of that. */
declare const DECISION_SOURCE: string;
declare const DECISION_DIGEST: string;

try {
  const input = readFileSync(0, 'utf8');
  const gatesText = readFileSync(`${__dirname}/${GATES_FILE}`, 'utf8');
  // The entry repeats the gates that it was made for, so its name need not be unique.
  const entryName = `${DECISION_DIGEST}-triggers-${gatesText.length}`;
  const entry = readCached(entryName)?.toString();
  const triggers = entry?.endsWith(`\n${gatesText}`) ? entry.slice(0, entry.indexOf('\n')).split(' ') : undefined;
  if (!triggers || !isUnrelatedCall(input, triggers)) {
    withDecision(({ respond, triggersIn }) => {
      const answer = respond(input, gatesText, __dirname);
      if (answer) writeSync(1, answer);
      const found = !triggers && triggersIn(gatesText);
      if (found) writeCached(entryName, `${found.join(' ')}\n${gatesText}`);
    });
  }
} catch (error) {
  // Exit 2 blocks the call.
  process.exitCode = 2;
  writeSync(2, `Skillgate's guard cannot decide, so it blocks: ${messageOf(error)}. Tell the user.\n`);
}

function isUnrelatedCall(input: string, triggers: readonly string[]): boolean {
  const call = JSON.parse(input) as { tool_name?: unknown; tool_input?: { command?: unknown } } | null;
  const command = call?.tool_name === 'Bash' && call.tool_input?.command;
  return typeof command === 'string' && !input.includes(STATE_NAME) && isUnrelated(command, triggers);
}

function withDecision(use: (decision: typeof Decision) => void): void {
  const entryName = `${DECISION_DIGEST}-code-${process.version}-${process.arch}`;
  const cachedData = readCached(entryName);
  const script = new Script(DECISION_SOURCE, { cachedData });
  const decision = (script.runInThisContext() as (load: NodeJS.Require) => typeof Decision)(require);
  use(decision);
  if (cachedData && !script.cachedDataRejected) return;
  decision.rehearse();
  writeCached(entryName, script.createCachedData());
}
