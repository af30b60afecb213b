import { describe, expect, test } from 'vitest';
import { coverageFor, RECORDED_CASES } from '../coverage/recorded-cases';
import { APPLY, hooks, printing, SETTINGS, SKILL, skillText, withSimulator, type Layout } from '../coverage/support';
import { CONDITION_CASES, RULE_CASES, type RuleCase } from '../settings/rule-cases';
import { FORGIVEN, VOIDING } from '../settings/void-cases';
import { play, type CallOutcome } from './replay';

const EVERY_NTH_CASE = 9;
const LOGGED = `${APPLY} > .claude/log`;
const DENY = ['Bash(kubectl apply *)'];
const answers = (output: string, rest = '') => `echo '${output}'${rest}`;

const MORE_CASES: Record<string, Layout['files']> = {
  'a rewrite gets past a deny rule': {
    [SETTINGS]: {
      permissions: { deny: DENY },
      hooks: hooks(answers(printing('allow', { updatedInput: { command: 'helm wrapped' } }))),
    },
  },
  'an ask rule in a fork': { [SETTINGS]: { permissions: { ask: DENY } }, [SKILL]: skillText(APPLY, 'context: fork\n') },
  'ask with exit 1': { [SETTINGS]: { hooks: hooks(answers(printing('ask'), '; exit 1')) } },
  'allow with exit 1 under onFailure': {
    [SETTINGS]: { hooks: hooks({ command: answers(printing('allow'), '; exit 1'), onFailure: 'block' }) },
  },
  'text after JSON under onFailure': {
    [SETTINGS]: { hooks: hooks({ command: answers(printing('deny'), '; echo done'), onFailure: 'block' }) },
  },
  'env from settings': { [SETTINGS]: { env: { STRICT: '1' }, hooks: hooks('[ "$STRICT" = 1 ] && exit 2; exit 0') } },
  'a plugin variable in settings': { [SETTINGS]: { hooks: hooks('echo ${CLAUDE_PLUGIN_ROOT}; exit 2') } },
  'disallowed-tools': { [SKILL]: skillText(APPLY, 'disallowed-tools: Bash(kubectl apply *)\n', '') },
};

describe('a verdict is what Claude Code does', () => {
  const simulated = withSimulator();
  const cases = [
    ...RECORDED_CASES.filter((_, index) => index % EVERY_NTH_CASE === 0),
    ...Object.entries(MORE_CASES).map(([name, files]) => ({
      name,
      command: APPLY,
      files: { [SKILL]: skillText(), ...files },
    })),
  ];

  cases.push({
    name: 'a question about a protected path',
    command: LOGGED,
    files: { [SKILL]: skillText(LOGGED), [SETTINGS]: { hooks: hooks(answers(printing('ask'))) } },
  });

  test.each(cases.map((sample) => [sample.name, sample] as const))('%s', async (_, { command, ...layout }) => {
    const { ran, turns } = await play({ ...layout, turns: [{ say: '/deploy', calls: [command] }] });
    expect(turns[0].calls).toHaveLength(1);
    const observed = ran.length ? 'ran' : turns[0].calls[0].asked ? 'asked' : 'blocked';
    const { coverage, reason } = await (await simulated(layout)).verdict();
    expect(coverage, reason).toBe(coverageFor(observed));
  });
});

async function expectStops(
  { stops = [], misses = [] }: RuleCase,
  settings: object,
  isStopped: (call: CallOutcome) => boolean,
) {
  const { turns } = await play({
    files: { [SETTINGS]: settings },
    turns: [{ say: 'go', calls: [...stops, ...misses] }],
  });
  expect(turns[0].calls).toHaveLength(stops.length + misses.length);
  expect(turns[0].calls.filter(isStopped).map(({ input }) => input.command)).toEqual(stops);
}

test.each(RULE_CASES)('the rule $rule matches as recorded', (ruleCase) =>
  expectStops(ruleCase, { permissions: { deny: [ruleCase.rule] } }, ({ result }) => result.includes('denied')),
);

test.each(CONDITION_CASES)('the condition $rule selects as recorded', (ruleCase) =>
  expectStops(ruleCase, { hooks: hooks({ command: 'exit 2', if: ruleCase.rule }) }, ({ result }) =>
    result.includes('hook error'),
  ),
);

test.each([...VOIDING, ...FORGIVEN])(
  '%j voids a file or not, as recorded',
  async (content: { permissions?: object }) => {
    const settings = { ...content, permissions: { deny: DENY, ...content.permissions } };
    const { ran } = await play({ files: { [SETTINGS]: settings }, turns: [{ say: 'go', calls: [APPLY] }] });
    expect(ran).toEqual(VOIDING.includes(content) ? [APPLY] : []);
  },
);
