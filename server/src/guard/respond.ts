import { fromNative } from '../workspace/paths';
import { decide, strictest } from './decide';
import { parseGates } from './gates';
import { answerTo, parsePayload, type Payload } from './payload';
import { policyLogPath } from './policy-log';
import { previewGuard } from './preview';
import type { Stop } from './situation';
import { decideSkill } from './skill-use';
import { appendRecord, conversationPath, itemPassesPath } from './state';
import { postsOf, type Post } from './surroundings';
import { triggersOf } from './triggers';

/** What the hook prints for this input: nothing for a call that it does not gate. Throws on any fault of its own. */
export function respond(input: string, gatesText: string, guardFolder: string): string {
  const payload = parsePayload(input);
  const posts = postsOf(gatesText, fromNative(guardFolder), payload);
  const stop = strictest(posts.flatMap((post) => stopAtPost(post, payload) ?? []));
  return stop ? answerTo(payload, stop) : '';
}

export const triggersIn = (gatesText: string): string[] | undefined => triggersOf(parseGates(gatesText));

/** V8 compiles a function when it first runs, so this puts the usual paths into the code cache. */
export function rehearse(): void {
  const gate = { decision: 'ask', scope: 'skill', skills: ['a'], releases: [{ execute: 'b', prepare: 'c' }] } as const;
  const gates = [{ hazard: 'git-push' }, { command: 'make deploy' }].map((match) => ({ ...gate, match }));
  const command = `cd a && A=1 git -C . push "$(cat 'b')" 2>&1 | tee c; kubectl -n a exec b -- c; for d in e; do make $d <<F\ng\nF\ndone`;
  previewGuard(parseGates(JSON.stringify({ version: 1, gates })), { tool: 'Bash', command, skill: 'a' });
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
