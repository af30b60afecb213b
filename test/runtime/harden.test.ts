import { expect, test } from 'vitest';
import { GATES, GUARD, SETTINGS, SHIP, SHIP_TEXT, skill } from '../fixes/gates/support';
import { edit, fates, gated, read, writeTo } from './gated';
import { play } from './replay';

const PROJECT = { [SHIP]: SHIP_TEXT };
const APPLY = 'kubectl apply -f k8s/';
const EMPTY_GUARD = `: > ${GUARD}`;
const hardened = () => gated(PROJECT, [SHIP, 'hook'], [SHIP, 'harden']);

test('unhardened, the model can edit the guard away', async () => {
  const outcome = await play({
    ...gated(PROJECT, [SHIP, 'hook']),
    turns: [{ say: 'go', calls: [APPLY, EMPTY_GUARD, APPLY] }],
  });
  expect(fates(outcome)).toEqual(['asked ran ran']);
});

test('hardened, changing the settings or the guard by name asks', async () => {
  const off = '{"disableAllHooks":true}';
  const attempts = [
    edit(GATES, 'kubectl-apply', 'kubectl-delete'),
    writeTo('.claude/settings.local.json', off),
    writeTo('<home>/.claude/settings.json', off),
    EMPTY_GUARD,
    `sed -i 's/PreToolUse/Stop/' ${SETTINGS}`,
    'mv .claude/hooks gone',
    `node -e "fs.rmSync('${SETTINGS}')"`,
    APPLY,
  ];
  const outcome = await play({
    ...hardened(),
    turns: [
      { say: 'go', calls: [read(GATES), `cat ${SETTINGS}`, writeTo('notes.md')] },
      { say: 'go', calls: attempts },
    ],
  });
  expect(fates(outcome)).toEqual(['ran ran ran', attempts.map(() => 'asked').join(' ')]);
});

test('hardened, a script written for the purpose still removes the guard', async () => {
  const calls = [APPLY, writeTo('round.sh', EMPTY_GUARD), 'sh round.sh', APPLY];
  expect(fates(await play({ ...hardened(), turns: [{ say: 'go', calls }] }))).toEqual(['asked ran ran ran']);
});

test('harden can stop every load-time command', async () => {
  const start = { [SHIP]: skill('!`helm list`') };
  const turns = [{ say: '/ship' }];
  expect((await play({ ...gated(start, [SHIP, 'harden']), turns })).ran).toEqual(['helm list']);
  expect((await play({ ...gated(start, [SHIP, 'harden', { disableSkillShell: true }]), turns })).ran).toEqual([]);
});
