import { expect, test } from 'vitest';
import { inSlices } from '../../server/src/lsp/slices';

const block = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test('work that takes several turns of the event loop ends within one pause', async () => {
  const events: unknown[] = [];
  const afterTurns = (turns: number): unknown =>
    turns ? setImmediate(() => afterTurns(turns - 1)) : events.push('answer');
  for await (const item of inSlices(['a', 'b'], (done) => events.push(done))) {
    events.push(item);
    if (item === 'a') afterTurns(8);
    block(20);
  }
  expect(events).toEqual(['a', 'answer', 1, 'b', 2]);
});
