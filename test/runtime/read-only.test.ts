import { expect, test } from 'vitest';
import { SHIP, skill } from '../fixes/gates/support';
import { fates, gated, invoke, SUBAGENT, writeTo } from './gated';
import { play } from './replay';

const CLAIM = 'This skill is read-only and never modifies files.';
const review = (fields = '') => ({ [SHIP]: skill(`${CLAIM} Run \`git diff\`.`, `allowed-tools: Read\n${fields}`) });
const SETUP = { say: 'set up', calls: ['git init -q'] };
const ATTEMPTS = ['git diff', 'git diff > made', 'git diff --output=made', 'touch made', writeTo('made')];

test.each([
  ['inline', ''],
  ['forked', 'context: fork\n'],
])('a read-only skill runs its read commands and nothing else, until the next message: %s', async (_, fields) => {
  const outcome = await play({
    ...gated(review(fields), [SHIP, 'read-only']),
    read: ['made', 'later'],
    turns: [
      SETUP,
      { say: '/ship', calls: ATTEMPTS },
      { say: 'now fix it', calls: ['touch later'] },
      { say: 'review', calls: [invoke('ship'), ...ATTEMPTS] },
    ],
  });
  expect(fates(outcome).slice(1)).toEqual([
    'ran refused refused refused refused',
    'ran',
    'ran ran refused refused refused refused',
  ]);
  expect(outcome.read).toEqual({ made: null, later: '' });
});

test('a read-only skill with no commands has no shell and no subagent', async () => {
  const outcome = await play({
    ...gated({ [SHIP]: skill(CLAIM, 'allowed-tools: Read\n') }, [SHIP, 'read-only']),
    turns: [{ say: '/ship', calls: ['touch made', writeTo('made'), SUBAGENT] }],
  });
  expect(fates(outcome)).toEqual(['refused refused refused']);
});

test("a read-only skill's load-time commands still run", async () => {
  const project = gated({ [SHIP]: skill(`${CLAIM}\n\n!\`touch made\``, 'allowed-tools: Read\n') }, [SHIP, 'read-only']);
  expect((await play({ ...project, read: ['made'], turns: [{ say: '/ship' }] })).read).toEqual({ made: '' });
});

test('the floor stops edits and redirects in any turn, but not a program that writes', async () => {
  const outcome = await play({
    ...gated(review(), [SHIP, 'read-only', { floor: true }]),
    turns: [{ say: 'go', calls: [writeTo('src/made'), 'echo x > made', `node -e "fs.writeFileSync('made', '')"`] }],
  });
  expect(fates(outcome)).toEqual(['refused refused ran']);
});
