// The hook. It prints nothing for a call that it does not gate, and exits 2, which blocks, on any fault of its own.
import { readFileSync, writeSync } from 'node:fs';
import { messageOf } from '../text/input-error';
import { fromNative } from '../workspace/paths';
import { decide, strictest } from './decide';
import { answerTo, parsePayload, type Payload } from './payload';
import { policyLogPath } from './policy-log';
import type { Stop } from './situation';
import { decideSkill } from './skill-use';
import { appendRecord, conversationPath, itemPassesPath } from './state';
import { postsOf, type Post } from './surroundings';

try {
  const payload = parsePayload(readFileSync(0, 'utf8'));
  const stop = strictest(postsOf(fromNative(__dirname), payload).flatMap((post) => stopAtPost(post, payload) ?? []));
  if (stop) writeSync(1, answerTo(payload, stop));
} catch (error) {
  process.exitCode = 2;
  writeSync(2, `Skillgate's guard cannot decide, so it blocks: ${messageOf(error)}. Tell the user.\n`);
}

function stopAtPost({ gates, situation }: Post, { call, skill, conversation }: Payload): Stop | undefined {
  if (skill) {
    const { configFolder, project, now } = situation;
    const { stop, use, itemPass, violation } = decideSkill(gates, skill, situation);
    if (use) appendRecord(conversationPath(configFolder, conversation), use);
    if (itemPass) appendRecord(itemPassesPath(configFolder), itemPass);
    if (violation) appendRecord(policyLogPath(configFolder), { at: now, project, conversation, ...violation });
    if (stop) return stop;
  }
  return call && decide(gates, call, situation);
}
