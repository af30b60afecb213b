// just-bash has no `trap`. No signal reaches a simulation, so only EXIT and ERR matter.
import type { ExecResult, PipelineNode } from 'just-bash';
import { failure, success } from '../simulation';
import { currentScope, giveUp, type Interpreter } from './shell';

type Run = () => Promise<ExecResult>;

export function trap(args: readonly string[]): ExecResult {
  const { traps, shell } = currentScope();
  const [handler = '-p', ...signals] = args.filter((word) => word !== '--');
  if (/^-./.test(handler) || signals.includes('DEBUG') || signals.includes('RETURN'))
    giveUp('it uses a trap that is not simulated');
  for (const signal of signals.map((name) => name.toUpperCase().replace(/^0$/, 'EXIT'))) {
    if (shell.isDash && /^(ERR$|SIG)/.test(signal)) return failure(1, `trap: ${signal}: bad trap`);
    if (handler === '-') traps.delete(signal);
    else traps.set(signal, handler);
  }
  return success();
}

export async function withExitTrap(interpreter: Interpreter, run: Run): Promise<ExecResult> {
  const { traps } = currentScope();
  const result = await run().catch((error: unknown) => {
    if (!traps.has('EXIT') || !isExit(error)) throw error;
    return error;
  });
  const handler = traps.get('EXIT');
  if (handler === undefined) return result;
  traps.delete('EXIT');
  const { state } = interpreter.ctx;
  const { errexit } = state.options;
  const last = await runHandler(interpreter, handler, result).then(
    (ended) => ({ ...ended, exitCode: (errexit && !state.errexitSafe && ended.exitCode) || result.exitCode }),
    (error: unknown) => {
      if (!isExit(error)) throw error;
      return error;
    },
  );
  return { exitCode: last.exitCode, stdout: result.stdout + last.stdout, stderr: result.stderr + last.stderr };
}

export async function withErrorTrap(interpreter: Interpreter, node: PipelineNode, run: Run): Promise<ExecResult> {
  const { traps } = currentScope();
  const { state } = interpreter.ctx;
  const result = await run();
  const handler = traps.get('ERR');
  const isBlock = node.commands.length === 1 && !/Command$|^Subshell$/.test(node.commands[0]?.type ?? '');
  if (handler === undefined || result.exitCode === 0 || state.inCondition || isBlock) return result;
  if (state.callDepth > 0 && state.options.errexit) giveUp('it fails inside a function under an ERR trap');
  if (state.callDepth > 0 && !traps.has(INHERITS_ERR)) return result;
  traps.delete('ERR');
  const handled = await runHandler(interpreter, handler, result).finally(() => traps.set('ERR', handler));
  return { ...result, stdout: result.stdout + handled.stdout, stderr: result.stderr + handled.stderr };
}

/** Kept among the traps once `set -E` has run. */
export const INHERITS_ERR = 'errtrace';

function runHandler(interpreter: Interpreter, handler: string, { exitCode }: ExecResult): Promise<ExecResult> {
  interpreter.ctx.state.lastExitCode = exitCode;
  interpreter.ctx.state.env.set('?', String(exitCode));
  return interpreter.runCommand('eval', [handler], [], '');
}

const isExit = (error: unknown): error is ExecResult =>
  error instanceof Error && /^(Exit|Errexit)Error$/.test(error.name);
