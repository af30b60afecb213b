import { describe, expect, test } from 'vitest';
import { split } from '../../../server/src/fixes/split/split';
import { InputError } from '../../../server/src/text/input-error';
import { open } from '../../support/check';
import { DEPLOY, fence, skillOf, splitOf, STEPS } from './support';

const DIFF = fence('kubectl diff -f k8s/');
const APPLY = fence('kubectl apply -f k8s/');
const CONFIRM = 'Confirm with the user before proceeding.';

// A word in capitals says where its block belongs.
describe('where the cut falls', () => {
  test.each<[string, string[]]>([
    ['after the checkpoint', ['## 1. EARLY', DIFF, '## 2. Ask', `${CONFIRM} EARLY`, '## 3. LATE', APPLY, '## 4. LATE']],
    [
      'at the checkpoint, not at the command',
      ['## 1. EARLY', CONFIRM, '## 2. LATE', fence('git tag v1'), '## 3. LATE', APPLY],
    ],
    [
      "before the command's step without a checkpoint",
      ['## Step 1: EARLY', DIFF, '## Step 2: LATE', fence('make build'), APPLY],
    ],
    ['before a step that opens with its checkpoint', ['## 1. EARLY', DIFF, '## 2. LATE', `${CONFIRM} LATE`, APPLY]],
    [
      'between items',
      ['SHARED, in order:\n1. Run `make test`. EARLY\n2. Run `kubectl apply -f k8s/`. LATE\n3. Report. LATE'],
    ],
    ['between items with unindented code', ['1. EARLY:', DIFF, 'Read it. EARLY', '2. LATE:', APPLY, '3. LATE']],
    ['between bold steps', ['**Step 1: EARLY**', DIFF, '**Step 2: LATE**', APPLY]],
    ['between steps in another language', ['## Schritt 1: EARLY', DIFF, '## Schritt 2: LATE', APPLY]],
    [
      'between bullets around a checkpoint',
      [`- Run \`make test\`. EARLY\n- ${CONFIRM} EARLY\n- Run \`kubectl apply -f k8s/\`. LATE`],
    ],
    [
      'between paragraphs around a checkpoint',
      ['SHARED.', 'Look, EARLY:', DIFF, `${CONFIRM} EARLY`, 'Apply, LATE:', APPLY],
    ],
    ['after a checkpoint that is all there is to prepare', [`${CONFIRM} EARLY`, 'Apply, LATE:', APPLY]],
    [
      'between sections whose titles give an order',
      ['## Pre-flight EARLY', DIFF, '## Limits SHARED', 'One at a time.', '## Deploy LATE', APPLY],
    ],
    [
      'at an unnumbered checkpoint among steps',
      ['## 1. EARLY', DIFF, '## Approval EARLY', CONFIRM, '## 2. LATE', APPLY],
    ],
    [
      'outside a list whose first item is the command',
      ['## Checks EARLY', DIFF, '## Rollout LATE', '1. Run `kubectl apply -f k8s/`.\n2. LATE'],
    ],
    [
      'before a step that holds all of its branches',
      ['## 1. EARLY', DIFF, '## 2. LATE', '### Case A LATE', APPLY, '### Case B LATE', fence('helm upgrade web .')],
    ],
    ['not at a heading inside code', ['## 1. EARLY', fence('# 2. EARLY', 'make test'), '## 2. LATE', APPLY]],
    [
      'with the title, rules and reference in both, and follow-up in execute',
      [
        '# SHARED',
        'SHARED intro.',
        '## Prerequisites EARLY',
        fence('kubectl version'),
        '## Steps SHARED',
        '### 1. EARLY',
        DIFF,
        '### 2. LATE',
        APPLY,
        '## Rules',
        '- Never use the default namespace. SHARED',
        '## Rollback LATE',
        fence('kubectl rollout undo deployment/web'),
      ],
    ],
  ])('%s', (_, blocks) => {
    const { prepare, execute } = splitOf(skillOf(blocks));
    const count = (text: string) => ['EARLY', 'SHARED', 'LATE'].map((word) => text.split(word).length - 1);
    const [early, shared, late] = count(blocks.join());
    expect({ prepare: count(prepare), execute: count(execute) }).toEqual({
      prepare: [early, shared, 0],
      execute: [0, shared, late],
    });
    expect(prepare).not.toContain('kubectl apply');
    expect(execute).toContain('kubectl apply -f k8s/');
  });
});

describe('a refusal gives its reason and points to the hook', () => {
  test.each<[string, string[], RegExp]>([
    ['the command comes first', ['## 1. Deploy', APPLY, '## 2. Report'], /No step that runs in order comes before/],
    ['sections in no order', ['## List', fence('kubectl get pods'), '## Apply', APPLY], /No step that runs in order/],
    [
      'steps inside an option',
      ['## Option A', '1. Run `make test`.\n2. Run `kubectl apply -f k8s/`.', '## Option B', 'Wait.'],
      /sever a branch: `Option A` on line 5/,
    ],
    ['numbered options', ['## 1. Option A: look', DIFF, '## 2. Option B: apply', APPLY], /sever a branch/],
    [
      'two conditions',
      ['1. If it is staging, run `make test`.\n2. If it is production, run `kubectl apply -f k8s/`.'],
      /sever a branch/,
    ],
    ['an else', ['1. Stop when nothing changed.\n2. Otherwise run `kubectl apply -f k8s/`.'], /sever a branch/],
    ['lettered steps', ['## Step 2a: Look', DIFF, '## Step 2b: Apply', APPLY], /sever a branch/],
    [
      'a jump over the cut',
      ['## 1. Look', 'If nothing changed, skip to step 3.', '## 2. Apply', APPLY, '## 3. Report'],
      /line 7 jumps over it, to step 3/,
    ],
    [
      'a numbered menu',
      ['Choose one of these:', '1. Run `kubectl get pods`.\n2. Run `kubectl apply -f k8s/`.'],
      /sever a menu/,
    ],
    [
      'a menu and its answers',
      [
        '## 1. Ask',
        'Offer these options: ship, or keep.',
        '## 2. Act',
        '### Option 1: Ship',
        APPLY,
        '### Option 2: Keep',
        'Do nothing.',
      ],
      /sever a menu/,
    ],
    [
      'a second procedure',
      ['## Create', '1. Run `make test`.\n2. Run `kubectl apply -f k8s/`.', '## Remove', fence('helm uninstall web')],
      /`Remove` on line \d+ is another procedure/,
    ],
    [
      'a checkpoint after work in its step',
      ['## 1. Build', fence('make build'), '## 2. Ship', DIFF, CONFIRM, APPLY],
      /in the middle of a step/,
    ],
    ['a destructive ! command', ['State: !`helm uninstall web`', ...STEPS], /load-time-step/],
  ])('%s', (_, blocks, reason) => {
    const project = open({ [DEPLOY]: skillOf(blocks) });
    const [skill, surroundings] = [project.skill(DEPLOY), project.project(DEPLOY)];
    const plan = () => split.plan(skill, surroundings, {});
    expect(plan).toThrow(InputError);
    expect(plan).toThrow(reason);
    const line = skill.file.lineNumberAt(skill.commands[0].span.start);
    const [{ disabled }] = split.offers(skill, surroundings, line);
    expect(disabled).toMatch(reason);
    expect(disabled).toContain('--action hook');
  });
});

test('is offered on the command and its checkpoint, and nowhere else', () => {
  const project = open({ [DEPLOY]: skillOf(STEPS) });
  const lines = skillOf(STEPS).split('\n');
  const offered = lines.filter((_, index) =>
    split.offers(project.skill(DEPLOY), project.project(DEPLOY), index + 1).some(({ disabled }) => !disabled),
  );
  expect(offered).toEqual([CONFIRM, 'kubectl apply -f k8s/']);
});
