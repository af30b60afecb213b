// The sandbox's own process. One huge allocation in a worker ends its whole process, which must not be the server.
// Hooks run on a second thread, so that this one can still end the process when the server has gone.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SANDBOX_LIMITS } from './limits';
import type { Report } from './messages';

const report = (message: Report): unknown => process.send?.(message);

const worker = new Worker(join(__dirname, 'worker.js'), {
  resourceLimits: { maxOldGenerationSizeMb: SANDBOX_LIMITS.heapMegabytes, stackSizeMb: 16 },
});
worker.on('message', report).on('error', ({ code, message }: NodeJS.ErrnoException) => {
  const isFull = code === 'ERR_WORKER_OUT_OF_MEMORY';
  report({ fault: isFull ? 'it needs more memory than a simulation may use' : `the simulation failed (${message})` });
});
process.on('message', (request) => worker.postMessage(request)).on('disconnect', () => process.exit());
