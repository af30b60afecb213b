import { expect, test } from 'vitest';
import { askQuestion } from '../../server/src/fixes/ask-question';
import { open } from '../support/check';
import { applied } from './gates/support';
import { DEPLOY, fence, skillOf, STEPS } from './split/support';

const HOW = 'with the AskUserQuestion tool, offering "Proceed" and "Cancel", and go on only after "Proceed"';
const APPLY = fence('kubectl apply -f k8s/');

test.each([
  ['Confirm with the user first. Then apply it.', `Confirm with the user first. Ask ${HOW}. Then apply it.`],
  ['**Wait for approval.**', `**Wait for approval.** Ask ${HOW}.`],
  ['- Confirm with the user before you run:', `- Confirm with the user before you run (ask ${HOW}):`],
  ['## Confirm with the user', `## Confirm with the user\n\nAsk the user ${HOW}.`],
  [
    fence('# Confirm with the user'),
    `Where this block asks the user, ask ${HOW}.\n${fence('# Confirm with the user')}`,
  ],
])('rewords %j, once', (before, after) => {
  const { files } = applied({ [DEPLOY]: skillOf([before, APPLY]) }, DEPLOY, 'ask-question');
  expect(files[DEPLOY]).toBe(skillOf([after, APPLY]));
  expect(applied(files, DEPLOY, 'ask-question').files).toEqual(files);
});

test('the question is no coverage', () => {
  const { files, notice } = applied({ [DEPLOY]: skillOf(STEPS) }, DEPLOY, 'ask-question', { line: 13 });
  const project = open(files);
  expect(project.skill(DEPLOY).commands[0].checkpoint?.layer).toBe('question');
  expect(project.findings().map(({ rule }) => rule)).toEqual(['unenforced-checkpoint']);
  expect(notice).toMatch(/no coverage.*\nAdd a hook/);
});

test('says when a gate will ask too', () => {
  const { files } = applied({ [DEPLOY]: skillOf(STEPS) }, DEPLOY, 'hook');
  expect(applied(files, DEPLOY, 'ask-question').notice).toContain('asked twice');
});

test.each([
  ['context: fork\n', /forked skill has no AskUserQuestion/],
  ['disallowed-tools: AskUserQuestion\n', /disallowed-tools/],
])('is disabled under %j', (field, reason) => {
  const files = { [DEPLOY]: skillOf(STEPS, field) };
  const project = open(files);
  expect(askQuestion.offers(project.skill(DEPLOY), project.project(DEPLOY), 14)[0].disabled).toMatch(reason);
  expect(() => applied(files, DEPLOY, 'ask-question')).toThrow(reason);
});

test('a line without a checkpoint is refused', () => {
  expect(() => applied({ [DEPLOY]: skillOf(STEPS) }, DEPLOY, 'ask-question', { line: 5 })).toThrow(
    'Line 5 has no checkpoint',
  );
});

test('without a line, only a checkpoint before a command is reworded', () => {
  const later = ['## 4. Report', 'Ask the user for approval of the wording.'];
  const { files } = applied({ [DEPLOY]: skillOf([...STEPS, ...later]) }, DEPLOY, 'ask-question');
  expect(files[DEPLOY].split(HOW)).toHaveLength(2);
  expect(files[DEPLOY].endsWith(`${later[1]}\n`)).toBe(true);
});
