import { setImmediate as nextTurn } from 'node:timers/promises';

/** Long work pauses this often, so that typing never waits for it. */
const SLICE_MS = 4;
/** An edit takes several turns of the event loop to be read, checked and answered, and all must fit in one pause. */
const TURNS_A_PAUSE = 12;

/** The items, with pauses between them. `onPause` learns how many are done. */
export async function* inSlices<Item>(items: readonly Item[], onPause?: (done: number) => void): AsyncGenerator<Item> {
  let sliceStart = performance.now();
  for (const [index, item] of items.entries()) {
    yield item;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    for (let turn = 0; turn < TURNS_A_PAUSE; turn++) await nextTurn();
    onPause?.(index + 1);
    sliceStart = performance.now();
  }
}
