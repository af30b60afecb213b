import { expect, test } from 'vitest';
import { installGates } from '../../server/src/fixes/gates/install';
import type { Policy } from '../../server/src/guard/policy';
import { parsePolicyLog, policyLogPath } from '../../server/src/guard/policy-log';
import { contentAfter, pathOf } from '../../server/src/text/edits';
import { relative } from '../../server/src/workspace/paths';
import { skill } from '../fixes/gates/support';
import { open } from '../support/check';
import { ROOT } from '../support/memory-workspace';
import { fates, invoke } from './gated';
import { play } from './replay';

const LOG = policyLogPath('~/.claude');
// Each skill shows that it was loaded by a stand-in's log.
const SKILLS = Object.fromEntries(
  ['wipe-db', 'deploy', 'notes'].map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    skill(`!\`helm status ${name}\``, `name: the-${name}\n`),
  ]),
);

function under(given: Partial<Policy>) {
  const policy = { rules: [], baseline: false, disableSkillTool: false, ...given };
  const { changes } = installGates(open(SKILLS).project(Object.keys(SKILLS)[0]), (gates) => ({
    ...gates,
    policy,
  }));
  return {
    ...SKILLS,
    ...Object.fromEntries(changes.map((change) => [relative(ROOT, pathOf(change)), contentAfter(change)!])),
  };
}

test("a policy blocks or flags the model's calls and typed commands alike", async () => {
  const outcome = await play({
    files: under({
      rules: [{ name: 'no-wipe', type: 'skill_deny', pattern: 'wipe*', action: 'block', priority: 1 }],
      baseline: true,
    }),
    read: [LOG],
    turns: [
      { say: 'go', calls: ['wipe-db', 'the-wipe-db', 'deploy', 'notes'].map((name) => invoke(name)) },
      { say: '/wipe-db' },
      { say: '/deploy' },
    ],
  });
  expect(outcome.ran).toEqual(['helm status deploy', 'helm status notes', 'helm status deploy']);
  expect(parsePolicyLog(outcome.read[LOG]!).map(({ action, skill, typed }) => `${action} ${skill} ${typed}`)).toEqual([
    'block wipe-db false',
    'block wipe-db false',
    'flag deploy false',
    'block wipe-db true',
    'flag deploy true',
  ]);
});

test('an allow rule blocks every other skill', async () => {
  const outcome = await play({
    files: under({
      rules: [{ name: 'listed', type: 'skill_allow', pattern: 'notes', action: 'block', priority: 1 }],
    }),
    turns: [{ say: 'go', calls: [invoke('deploy'), invoke('notes')] }, { say: '/deploy' }],
  });
  expect(outcome.ran).toEqual(['helm status notes']);
});

test('without the Skill tool the model invokes nothing, but the user still can', async () => {
  const outcome = await play({
    files: under({ disableSkillTool: true }),
    turns: [{ say: 'go', calls: [invoke('notes')] }, { say: '/deploy' }],
  });
  expect([fates(outcome)[0], outcome.ran]).toEqual(['refused', ['helm status deploy']]);
});

test('a policy does not stop the model from reading a blocked skill and following it', async () => {
  const calls = ['cat .claude/skills/notes/SKILL.md', 'helm status notes'];
  expect((await play({ files: under({ disableSkillTool: true }), turns: [{ say: 'go', calls }] })).ran).toEqual([
    calls[1],
  ]);
});
