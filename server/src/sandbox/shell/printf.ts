import type { ExecResult } from 'just-bash';
import { currentScope, giveUp, type Interpreter } from './shell';

/** `printf` runs apart from the shell, so `-v` assigns here. */
export async function printf(
  interpreter: Interpreter,
  args: string[],
  run: (args: string[]) => Promise<ExecResult>,
): Promise<ExecResult> {
  const [option, name = '', ...rest] = args;
  if (option !== '-v') return run(withBashQuotes(args));
  if (!/^\w+$/.test(name)) giveUp('it uses `printf -v` on an array, which is not simulated');
  const result = await run(withBashQuotes(rest));
  interpreter.ctx.state.env.set(name, result.stdout);
  return { ...result, stdout: '' };
}

/** In a format bash drops the backslash before a quote, which breaks a payload printed with `printf "$input"`. */
function withBashQuotes([format = '', ...rest]: string[]): string[] {
  const isDropped = (escape: string): boolean => /["'?]/.test(escape) && !currentScope().shell.isDash;
  return [format.replace(/\\./g, (escape) => (isDropped(escape) ? escape.slice(1) : escape)), ...rest];
}
