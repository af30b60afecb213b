import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type { HookCall, HookRun } from '../coverage/hook-run';
import { SANDBOX_LIMITS } from './limits';
import type { Report, Request } from './messages';

export interface Simulator {
  /** Never rejects: a fault of the sandbox is an `unknown` run. */
  readonly simulate: (call: HookCall, unsaved: ReadonlyMap<string, string>) => Promise<HookRun>;
  readonly dispose: () => void;
}

const IDLE_MILLISECONDS = 60_000;

/** Runs hooks one at a time in a worker, which starts on first use and ends when idle. */
export function createSimulator(distFolder: string, seconds: number = SANDBOX_LIMITS.seconds): Simulator {
  let worker: Worker | undefined;
  let idle: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function dispose(): void {
    clearTimeout(idle);
    void worker?.terminate();
    worker = undefined;
  }

  async function run(request: Request): Promise<HookRun> {
    clearTimeout(idle);
    worker ??= await startWorker(distFolder);
    const { result, isReusable } = await ask(worker, request, seconds);
    if (!isReusable) dispose();
    worker?.unref();
    idle = setTimeout(dispose, IDLE_MILLISECONDS).unref();
    return result;
  }

  return {
    simulate: (call, unsaved) =>
      (queue = queue.then(() => run({ call, unsaved: new Map(unsaved) }))) as Promise<HookRun>,
    dispose,
  };
}

async function startWorker(distFolder: string): Promise<Worker> {
  const { Worker } = await import('node:worker_threads');
  const worker = new Worker(join(distFolder, 'sandbox', 'worker.js'), {
    execArgv: [],
    // The language server speaks on stdout, so nothing that an interpreter prints may get there.
    stdout: true,
    resourceLimits: { maxOldGenerationSizeMb: SANDBOX_LIMITS.heapMegabytes, stackSizeMb: 16 },
  });
  // `ask` reports errors. One that comes between two calls must not end the server.
  return worker.on('error', () => undefined);
}

function ask(worker: Worker, request: Request, seconds: number): Promise<{ result: HookRun; isReusable: boolean }> {
  return new Promise((resolve) => {
    const filesRead: string[] = [];
    const finish = (result: HookRun, isReusable: boolean): void => {
      clearTimeout(deadline);
      worker.off('message', onReport).off('error', onError).off('exit', onExit);
      resolve({ result, isReusable });
    };
    const giveUp = (reason: string): void => finish({ outcome: 'unknown', reason, filesRead }, false);
    const onReport = (report: Report): void => {
      if ('read' in report) filesRead.push(report.read);
      else finish({ ...report.ending, filesRead }, true);
    };
    const onError = (error: NodeJS.ErrnoException): void =>
      giveUp(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? 'it needs more memory than a simulation may use'
          : `the simulation failed (${error.message})`,
      );
    const onExit = (): void => giveUp('the simulation was stopped');
    const deadline = setTimeout(() => giveUp(`it did not finish within ${seconds} s of simulation`), seconds * 1000);
    worker.on('message', onReport).on('error', onError).on('exit', onExit).postMessage(request);
  });
}
