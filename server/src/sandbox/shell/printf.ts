import type { ExecResult } from 'just-bash';
import { giveUp, type Interpreter } from './shell';

/** `printf` runs apart from the shell, so `-v` assigns here. */
export async function printf(
  interpreter: Interpreter,
  args: string[],
  run: (args: string[]) => Promise<ExecResult>,
): Promise<ExecResult> {
  const [option, name = '', ...rest] = args;
  if (option !== '-v') return run(args);
  if (!/^\w+$/.test(name)) giveUp('it uses `printf -v` on an array, which is not simulated');
  const result = await run(rest);
  interpreter.ctx.state.env.set(name, result.stdout);
  return { ...result, stdout: '' };
}
