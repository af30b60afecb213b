import { parentPort } from 'node:worker_threads';
import { SANDBOX_LIMITS } from './limits';
import type { Ending, Report, Request } from './messages';
import { start } from './programs/start';
import { createSimulation, type Simulation } from './simulation';

/** The rest of the environment may hold secrets, and Claude Code's own is not ours to know. */
const INHERITED = ['PATH', 'HOME', 'USER', 'LOGNAME', 'SHELL', 'LANG', 'TMPDIR'];

const report = (message: Report): void => parentPort?.postMessage(message);

parentPort?.on('message', (request: Request) => {
  const simulation = createSimulation(request, (read) => report({ read }));
  void simulate(request, simulation).then((ending) => report({ ending: simulation.ending ?? ending }));
});

async function simulate({ call }: Request, simulation: Simulation): Promise<Ending> {
  const inherited = INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]] as const] : []));
  const env = { ...Object.fromEntries(inherited), ...call.env };
  const argv = call.args ? [call.command, ...call.args] : ['/bin/sh', '-c', call.command];
  try {
    if (process.platform === 'win32') simulation.giveUp('hooks are not simulated on Windows');
    const exit = await start({ argv, cwd: call.cwd, env, stdin: { rest: call.stdin, isPayload: true }, simulation });
    if (exit.stdout.length + exit.stderr.length > SANDBOX_LIMITS.outputCharacters)
      simulation.giveUp('it prints too much');
    return { outcome: 'exited', ...exit };
  } catch (error) {
    return { outcome: 'unknown', reason: `the simulation failed (${String(error).slice(0, 200)})` };
  }
}
