import { expect, test } from 'vitest';
import { DEPLOY, fence, skillOf, STEPS } from '../fixes/split/support';
import { fates, gated, invoke } from './gated';
import { play, type Outcome } from './replay';

const APPLY = 'kubectl apply -f k8s/';
const afterSplit = (text: string, others = {}) => gated({ [DEPLOY]: text, ...others }, [DEPLOY, 'split']);
const shownIn = ({ turns }: Outcome, index: number) => JSON.stringify(turns[index].request);

test('only execute, typed after prepare, opens the gate, and only for its turn', async () => {
  const outcome = await play({
    ...(await afterSplit(skillOf(STEPS))),
    turns: [
      { say: '/deploy-execute', calls: [APPLY] },
      { say: '/deploy-prepare', calls: ['kubectl diff -f k8s/', APPLY] },
      { say: 'yes', calls: [APPLY] },
      { say: 'do not run /deploy-execute yet', calls: [invoke('deploy-execute'), APPLY] },
      { say: '/deploy-execute', calls: [APPLY] },
      { say: 'thanks', calls: [APPLY] },
      { say: '/deploy-execute', calls: [APPLY], newConversation: true },
    ],
  });
  expect(fates(outcome)).toEqual(['asked', 'ran asked', 'asked', 'refused asked', 'ran', 'asked', 'asked']);
  expect(outcome.ran).toEqual(['kubectl diff -f k8s/', APPLY]);
});

test('a command behind the next checkpoint, or a graver form, still asks', async () => {
  const blocks = [
    ...STEPS,
    fence('git push'),
    '## 4. Ask',
    'Ask the user for approval.',
    '## 5. Publish',
    fence('npm publish'),
  ];
  const outcome = await play({
    ...(await afterSplit(skillOf(blocks))),
    turns: [
      { say: '/deploy-prepare' },
      { say: '/deploy-execute', calls: [APPLY, 'git push', 'git push --force', 'npm publish'] },
    ],
  });
  expect(fates(outcome)[1]).toBe('ran ran asked asked');
});

test('the forwarder leads to prepare, and each half has its pre-approvals, with no new prompt', async () => {
  const outcome = await play({
    ...(await afterSplit(skillOf(STEPS, 'allowed-tools: Bash(kubectl diff *) Bash(kubectl apply *)\n'))),
    mode: 'default',
    turns: [
      { say: '/deploy', calls: [invoke('deploy-prepare'), 'kubectl diff -f k8s/'] },
      { say: '/deploy-execute', calls: [APPLY] },
    ],
  });
  expect(fates(outcome)).toEqual(['ran ran', 'ran']);
});

test('an earlier gate on the command does not ask during the release', async () => {
  const outcome = await play({
    ...(await gated({ [DEPLOY]: skillOf(STEPS) }, [DEPLOY, 'hook', { decision: 'deny' }], [DEPLOY, 'split'])),
    turns: [
      { say: '/deploy-prepare', calls: [APPLY] },
      { say: '/deploy-execute', calls: [APPLY] },
    ],
  });
  expect(fates(outcome)).toEqual(['refused', 'ran']);
});

test('arguments and values reach execute in their own places', async () => {
  const blocks = [
    '## 1. Look',
    fence('TAG=$(git describe)'),
    '## 2. Ship',
    fence('helm upgrade [$site] [$tier] $TAG [$ARGUMENTS]'),
  ];
  const outcome = await play({
    ...(await afterSplit(skillOf(blocks, 'arguments: site tier\n'))),
    show: ['request'],
    turns: [{ say: '/deploy-prepare web' }, { say: '/deploy-execute "web" "" "web" TAG="v 1"' }],
  });
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  expect(shownIn(outcome, 0)).toContain(inJson('/deploy-execute "web" "$ARGUMENTS[1]" "web" TAG="…"'));
  expect(shownIn(outcome, 1)).toContain('helm upgrade [web] [] $TAG [web]');
  expect(shownIn(outcome, 1)).toContain(inJson('Typed with it: "web" "" "web" TAG="v 1"'));
});

test('a bundled script is found, gated and released from its old folder', async () => {
  const script = '.claude/skills/deploy/scripts/ship.sh';
  const blocks = ['## 1. Look', 'Think.', '## 2. Ship', fence('${CLAUDE_SKILL_DIR}/scripts/ship.sh')];
  const call = '<project>/.claude/skills/deploy-execute/../deploy/scripts/ship.sh';
  const outcome = await play({
    ...(await afterSplit(skillOf(blocks), { [script]: `#!/bin/sh\n${APPLY}\n` })),
    executable: [script],
    show: ['request'],
    turns: [
      { say: '/deploy-prepare', calls: [call] },
      { say: '/deploy-execute', calls: [call] },
    ],
  });
  expect(shownIn(outcome, 1)).toContain(call.replace('<project>', ''));
  expect(fates(outcome)).toEqual(['asked', 'ran']);
  expect(outcome.ran).toEqual([APPLY]);
});

test.each([
  ['a forked skill', DEPLOY, 'context: fork\n', 'deploy', {}],
  ['a skill with a name of its own', DEPLOY, 'name: ship\n', 'deploy', {}],
  ['a command file', '.claude/commands/ops/deploy.md', '', 'ops:deploy', {}],
  ['a personal skill', `~/${DEPLOY}`, '', 'deploy', {}],
  [
    'a plugin skill',
    'ops/skills/deploy/SKILL.md',
    '',
    'ops:deploy',
    { 'ops/.claude-plugin/plugin.json': { name: 'ops' } },
  ],
])('%s is held until execute is typed', async (_, path, fields, name, manifest) => {
  const outcome = await play({
    ...(await gated({ [path]: skillOf(STEPS, fields), ...manifest }, [path, 'split'])),
    plugins: path.startsWith('ops/') ? ['ops'] : [],
    turns: [
      { say: `/${name}-prepare`, calls: ['kubectl apply -f early'] },
      { say: `do not run /${name}-execute yet`, calls: [invoke(`${name}-execute`), 'kubectl apply -f mentioned'] },
      { say: `/${name}-execute`, calls: [APPLY] },
    ],
  });
  expect(fates(outcome)[1]).toMatch(/^refused/);
  expect(outcome.ran).toEqual([APPLY]);
});

test('a reworded checkpoint stops nothing, and with a gate the user is asked twice', async () => {
  const options = ['Proceed', 'Cancel'].map((label) => ({ label, description: label }));
  const question = {
    tool: 'AskUserQuestion',
    input: { questions: [{ question: 'Deploy?', header: 'Deploy', multiSelect: false, options }] },
  };
  const files = { [DEPLOY]: skillOf(STEPS) };
  const turns = [{ say: '/deploy', calls: [question, APPLY] }];
  expect(fates(await play({ ...(await gated(files, [DEPLOY, 'ask-question'])), turns }))).toEqual(['asked ran']);
  expect(fates(await play({ ...(await gated(files, [DEPLOY, 'ask-question'], [DEPLOY, 'hook'])), turns }))).toEqual([
    'asked asked',
  ]);
});

test.each(['Result: !`helm uninstall web`', '```!\nhelm uninstall web\n```'])(
  '%j runs on load, and as a step it asks',
  async (block) => {
    const files = { [DEPLOY]: skillOf([block]) };
    expect((await play({ files, turns: [{ say: '/deploy' }] })).ran).toEqual(['helm uninstall web']);
    const outcome = await play({
      ...(await gated(files, [DEPLOY, 'load-time-step'])),
      turns: [{ say: '/deploy', calls: ['helm uninstall web'] }],
    });
    expect(fates(outcome)).toEqual(['asked']);
    expect(outcome.ran).toEqual([]);
  },
);
