import { expect, test, vi } from 'vitest';
import type { HookCall, HookRun } from '../../server/src/coverage/hook-run';
import { createHookRuns } from '../../server/src/service/hook-runs';

const call = (stdin: string): HookCall => ({
  command: 'g',
  cwd: '/p',
  env: {},
  stdin,
  timeoutSeconds: 1,
  readable: [],
});
const exited = (exitCode: number): HookRun => ({
  outcome: 'exited',
  exitCode,
  stdout: '',
  stderr: '',
  filesRead: ['/p/hooks/g.sh'],
});
const nextTurn = () => new Promise(setImmediate);

function setUp(proof?: HookRun) {
  const simulate = vi.fn<(call: HookCall) => Promise<HookRun>>(async () => exited(2));
  const onChange = vi.fn();
  const runs = createHookRuns({ simulate, proofOf: () => proof, unsaved: () => new Map(), onChange });
  const holdNext = () => {
    let finish: (run: HookRun) => void;
    simulate.mockReturnValueOnce(new Promise((resolve) => (finish = resolve)));
    return (run: HookRun) => finish(run);
  };
  return { runs, simulate, onChange, holdNext };
}

test('runs each call once, and reports once for the batch', async () => {
  const { runs, simulate, onChange } = setUp();
  expect(['a', 'b', 'a'].map((stdin) => runs.simulated(call(stdin)))).toEqual([undefined, undefined, undefined]);
  expect(runs.isBusy()).toBe(true);
  await runs.settled();
  expect(runs.simulated(call('a'))).toEqual(exited(2));
  expect([simulate.mock.calls.length, onChange.mock.calls.length, runs.isBusy()]).toEqual([2, 1, false]);
  expect([runs.filesRead(), runs.reads('/p/hooks'), runs.reads('/p/other')]).toEqual([['/p/hooks/g.sh'], true, false]);
});

test('keeps the last result until the new one is ready', async () => {
  const { runs, simulate } = setUp();
  runs.simulated(call('a'));
  await runs.settled();
  simulate.mockResolvedValue(exited(0));
  runs.invalidate('/p/other');
  expect([runs.simulated(call('a')), runs.isBusy()]).toEqual([exited(2), false]);
  runs.invalidate('/p/hooks');
  expect(runs.simulated(call('a'))).toEqual(exited(2));
  await runs.settled();
  expect(runs.simulated(call('a'))).toEqual(exited(0));
});

test('runs again a hook that was edited while it ran', async () => {
  const { runs, holdNext } = setUp();
  const finish = holdNext();
  runs.simulated(call('a'));
  await nextTurn();
  runs.invalidate('/p/hooks/g.sh');
  finish(exited(0));
  await runs.settled();
  expect(runs.simulated(call('a'))).toEqual(exited(2));
});

test('drops the calls that typing has left behind, until they are asked for again', async () => {
  const { runs, simulate, holdNext } = setUp();
  const finish = holdNext();
  for (const typed of ['k', 'ku', 'kub', 'kube', 'kubec']) {
    runs.simulated(call(typed));
    runs.simulated(call('unchanged'));
    await nextTurn();
  }
  finish(exited(0));
  await runs.settled();
  expect(simulate.mock.calls.map(([{ stdin }]) => stdin)).toEqual(['k', 'unchanged', 'kube', 'kubec']);
  runs.simulated(call('ku'));
  await runs.settled();
  expect(runs.simulated(call('ku'))).toEqual(exited(2));
});

test('forgets old runs, but none that the latest analysis needs', async () => {
  const { runs } = setUp();
  const many = Array.from({ length: 2500 }, (_, index) => call(String(index)));
  many.forEach(runs.simulated);
  await runs.settled();
  expect(many.map(runs.simulated)).not.toContain(undefined);
  for (const stdin of ['a', 'b']) {
    runs.simulated(call(stdin));
    await runs.settled();
  }
  expect([runs.simulated(many[0]), runs.simulated(many[2499])]).toEqual([undefined, exited(2)]);
});

test('a simulator that fails gives unknown', async () => {
  const { runs, simulate } = setUp();
  simulate.mockRejectedValue(new Error('gone'));
  runs.simulated(call('a'));
  await runs.settled();
  expect(runs.simulated(call('a'))).toMatchObject({ outcome: 'unknown', reason: expect.stringContaining('gone') });
});

test("follows a proof's files", () => {
  const { runs } = setUp(exited(2));
  expect([runs.proved(call('a')), runs.reads('/p/hooks/g.sh')]).toEqual([exited(2), true]);
});
