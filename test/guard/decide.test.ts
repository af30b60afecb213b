import { describe, expect, test } from 'vitest';
import { decide } from '../../server/src/guard/decide';
import { previewGuard } from '../../server/src/guard/preview';
import type { SkillUse } from '../../server/src/guard/situation';
import { LIMITS } from '../../server/src/text/limits';
import { decision, gate, gatesOf, situation, toolCall } from './support';

const after = (...uses: SkillUse[]) => situation({ uses: () => uses });
const typed = (skill: string, turn = 'now') => ({ skill, typed: true, turn });

describe('command gates', () => {
  const gates = gatesOf(
    gate({ hazard: 'kubectl-apply' }),
    gate({ hazard: 'git-push' }, { decision: 'deny' }),
    gate({ command: 'make deploy', except: ['-n'] }),
    gate({ tool: 'mcp__github__merge_pull_request' }),
  );

  test.each([
    ['kubectl -n prod apply -f k8s/', 'ask'],
    ["bash -c 'kubectl apply -f k8s/'", 'ask'],
    ['kubectl apply -f k8s/ --dry-run=client', 'pass'],
    ['echo kubectl apply', 'pass'],
    ['kubectl delete pod web', 'pass'],
    ['git push --force', 'deny'],
    ['kubectl apply -f k8s/ && git push', 'deny'],
    ['make -j4 deploy', 'ask'],
    ['make -n deploy', 'pass'],
  ])('%s: %s', (command, expected) => expect(decision(gates, command)).toBe(expected));

  test.each(['git $action origin main', 'generate | sh', 'x'.repeat(LIMITS.commandCharacters + 1)])(
    'asks where it cannot tell (%#)',
    (command) => expect(decision(gates, command)).toBe('ask'),
  );

  test('does not hold a script that the skill never named', () => expect(decision(gates, './helper.sh')).toBe('pass'));

  test('reads PowerShell', () => {
    expect(decision(gates, { tool: 'PowerShell', input: { command: '& kubectl.exe apply `\n -f k8s' } })).toBe('ask');
  });

  test('holds a tool by its name', () => {
    expect(decision(gates, { tool: 'mcp__github__merge_pull_request', input: {} })).toBe('ask');
    expect(decision(gates, { tool: 'mcp__github__get_pull_request', input: {} })).toBe('pass');
  });

  test("sees through the project's wrappers", () => {
    expect(decision(gates, 'with-env git push')).toBe('ask');
    expect(decision({ ...gates, wrappers: ['with-env'] }, 'with-env git push')).toBe('deny');
  });
});

test('a gate with the scope of a skill sleeps until that skill is invoked', () => {
  const gates = gatesOf(gate({ hazard: 'git-push' }, { scope: 'skill' }));
  expect(decision(gates, 'git push', after(typed('other')))).toBe('pass');
  expect(decision(gates, 'generate | sh')).toBe('pass');
  expect(decision(gates, 'git push', after(typed('ship', 'earlier')))).toBe('ask');
  expect(previewGuard(gates, { tool: 'Bash', command: 'git push', skill: 'ship' })).toEqual({
    decision: 'ask',
    gate: gates.gates[0],
  });
  expect(previewGuard(gates, { tool: 'Bash', command: 'git push', skill: 'other' })).toEqual({ decision: 'pass' });
});

describe('release by an execute skill', () => {
  const releases = [{ execute: 'go', prepare: 'plan' }];
  const gates = gatesOf(gate({ hazard: 'git-push' }, { releases }));
  const executing = after(typed('plan', 'earlier'), typed('go'));

  test.each([
    ['typed after prepare', executing, 'pass'],
    ['without prepare', after(typed('go')), 'ask'],
    ['before prepare', after(typed('go'), { ...typed('plan'), typed: false }), 'ask'],
    ['in an earlier turn', after(typed('plan', 'first'), typed('go', 'second')), 'ask'],
    ['called by the model', after(typed('plan'), { ...typed('go'), typed: false }), 'ask'],
    [
      'with no turn known',
      situation({ turn: undefined, uses: () => ['plan', 'go'].map((skill) => ({ skill, typed: true })) }),
      'ask',
    ],
  ])('%s', (_, where, expected) => expect(decision(gates, 'git push', where)).toBe(expected));

  test('a forced push is not released with a push', () => {
    expect(decision(gates, 'git push --force', executing)).toBe('ask');
    expect(decision(gates, 'git $action', executing)).toBe('ask');
  });

  test('a released forced push answers a gate that asks on any push, but not one that refuses', () => {
    const forced = gate({ hazard: 'git-push-force' }, { releases });
    const asking = gatesOf(gate({ hazard: 'git-push' }), forced);
    expect(decision(asking, 'git push --force', executing)).toBe('pass');
    expect(decision(asking, 'git push', executing)).toBe('ask');
    expect(
      decision(gatesOf(gate({ hazard: 'git-push' }, { decision: 'deny' }), forced), 'git push -f', executing),
    ).toBe('deny');
  });
});

test('a refusal tells the model what to ask the user for', () => {
  const gates = gatesOf(
    gate(
      { command: 'make proof' },
      { decision: 'deny', releases: [{ step: 'ship-2', checkpoint: 'Show me the draft.' }] },
    ),
  );
  expect(decide(gates, toolCall('make proof'), situation())?.reason).toMatch(
    /"Show me the draft\." Stop, and ask the user to type `\/pass ship-2`/,
  );
});

describe('read-only gates', () => {
  const gates = { ...gatesOf(), readOnly: [{ skill: 'review', commands: ['git diff', 'head', 'sort'] }] };

  test.each([
    ['git diff main', 'pass'],
    ['cd src && git --no-pager diff 2>/dev/null | head -n 5', 'pass'],
    ['git log', 'deny'],
    ['git diff > notes', 'deny'],
    ['> notes', 'deny'],
    ['git diff --output=notes', 'deny'],
    ['git diff $(touch x)', 'deny'],
    ['git diff; touch x', 'deny'],
    ['git checkout diff', 'deny'],
    ['git diff | sh', 'deny'],
    ['GIT_EXTERNAL_DIFF=./rewrite git diff', 'deny'],
    ['export GIT_EXTERNAL_DIFF=./rewrite; git diff', 'deny'],
    ['env GIT_EXTERNAL_DIFF=./rewrite git diff', 'deny'],
    ['git diff | sort --out=notes', 'deny'],
    ['git diff | LC_ALL=C sort', 'pass'],
    ['git diff; touch x; if', 'deny'],
  ])('%s: %s', (command, expected) => expect(decision(gates, command, after(typed('review')))).toBe(expected));

  test('end with the turn', () => expect(decision(gates, 'touch x', after(typed('review', 'earlier')))).toBe('pass'));
});
