// Where just-bash differs from a real shell in a way that can change what a hook answers, this corrects it.
import * as justBash from 'just-bash';
import type { CommandNode, ExecResult, PipelineNode, ScriptNode, StatementNode } from 'just-bash';
import { posixPattern } from '../programs/patterns';
import { fromBytes } from '../programs/utilities';
import { runCommand } from './commands';
import { asDashReads, dashFailure } from './dash';
import { currentScope, giveUp, type Interpreter, type Scope, within } from './shell';
import { withErrorTrap, withExitTrap } from './traps';

type Methods = Omit<Interpreter, 'ctx'>;

/** Commands whose input is a pipe, and pipelines whose failure is tested by `&&`, `||` or `!`. */
const piped = new WeakSet<CommandNode>();
const tested = new WeakSet<PipelineNode>();
const inPipeline = new WeakSet<CommandNode>();

export function correctInterpreter(): void {
  const { Interpreter: Class } = justBash as unknown as { Interpreter: { prototype: Methods } };
  const original = Object.create(null, Object.getOwnPropertyDescriptors(Class.prototype)) as Methods;
  const corrections: Partial<Methods> & ThisType<Interpreter> = {
    executeScript(node) {
      return executeScript(this, node, (script) => original.executeScript.call(this, script));
    },
    executeStatement(node) {
      markTested(node);
      return original.executeStatement.call(this, node);
    },
    executePipeline(node) {
      return executePipeline(this, node, () => original.executePipeline.call(this, node));
    },
    executeCommand(node, stdin) {
      return executeCommand(this, node, stdin, () => original.executeCommand.call(this, node, ''));
    },
    runCommand(...call) {
      return runCommand(this, call, (...other) => original.runCommand.apply(this, other));
    },
  };
  Object.assign(Class.prototype, corrections);
  Object.assign(Class, { matchRegex });
}

type Run = () => Promise<ExecResult>;

async function executeScript(
  interpreter: Interpreter,
  node: ScriptNode,
  run: (script: ScriptNode) => Promise<ExecResult>,
): Promise<ExecResult> {
  const scope = currentScope();
  const { state } = interpreter.ctx;
  const script = scope.shell.isDash ? asDashReads(node) : node;
  if (!scope.isInScript) {
    if (!scope.shell.isDash) state.currentSource = scope.shell.script;
    await interpreter.runCommand('set', [...scope.shell.options], [], '');
    return within({ ...scope, isInScript: true }, () => withExitTrap(interpreter, () => run(script)));
  }
  if (!substitutions.has(node)) return run(script);
  const { errexit } = state.options;
  state.options.errexit &&= scope.shell.isDash;
  return inSubshell(interpreter, () => run(script)).finally(() => (state.options.errexit = errexit));
}

/** The bodies of `$(…)`, which bash runs without `set -e`. */
const substitutions = new WeakSet<object>();

function markSubstitutions(node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  const { type, body } = node as { type?: string; body?: object };
  if (type === 'CommandSubstitution' && body) substitutions.add(body);
  else if (type !== 'Statement') Object.values(node).forEach(markSubstitutions);
}

const inSubshell = (interpreter: Interpreter, run: Run): Promise<ExecResult> =>
  within({ ...currentScope(), traps: new Map() }, () => withExitTrap(interpreter, run));

function markTested({ pipelines, background }: StatementNode): void {
  if (background) giveUp('it starts a command in the background');
  for (const pipeline of pipelines) if (pipeline.negated || pipeline !== pipelines.at(-1)) tested.add(pipeline);
}

async function executePipeline(interpreter: Interpreter, node: PipelineNode, run: Run): Promise<ExecResult> {
  const { state } = interpreter.ctx;
  if (node.commands.length > 1) node.commands.forEach((command) => inPipeline.add(command));
  node.commands.slice(1).forEach((command) => piped.add(command));
  if (!tested.has(node)) return withErrorTrap(interpreter, node, run);
  // `set -e` is off throughout a function or group whose result is tested.
  const { inCondition } = state;
  state.inCondition = true;
  return run().finally(() => (state.inCondition = inCondition));
}

/** just-bash copies its input to each command, so the simulation keeps the input itself, where reading uses it up. */
function executeCommand(interpreter: Interpreter, node: CommandNode, stdin: string, run: Run): Promise<ExecResult> {
  const outer = currentScope();
  const { state } = interpreter.ctx;
  outer.shell.process.simulation.check();
  // Set by the redirection of the block around this command, or by `exec <`.
  if (state.groupStdin !== undefined) outer.input = { rest: fromBytes(state.groupStdin) };
  state.groupStdin = undefined;
  markSubstitutions(node);
  refuseReopenedOutput(node, state.options.errexit);

  const readsElsewhere = node.redirections.some(({ operator, fd }) => operator.startsWith('<') && !fd);
  const isBlock = node.type !== 'SimpleCommand';
  const scope: Scope = piped.has(node)
    ? { ...outer, input: { rest: fromBytes(stdin) } }
    : readsElsewhere && isBlock
      ? { ...outer }
      : outer;
  const execute = (): Promise<ExecResult> => (outer.shell.isDash && dashFailure(interpreter, node)) || run();
  const isSubshell = node.type === 'Subshell' || inPipeline.has(node);
  return within(scope, () => (isSubshell ? inSubshell(interpreter, execute) : execute()));
}

/** Whether these open depends on what Claude Code attaches to them, which was not observed. */
function refuseReopenedOutput({ redirections }: CommandNode, stopsOnFailure: boolean): void {
  const targets = JSON.stringify(redirections);
  const path = (stopsOnFailure ? /"(\/dev\/std(out|err))"/ : /"(\/dev\/stdout)"/).exec(targets)?.[1];
  if (path) giveUp(`it writes to ${path}, which may not open under Claude Code`);
}

/** `[[ text =~ pattern ]]` */
function matchRegex(pattern: string, ignoresCase: boolean, text: string): RegExpExecArray | null {
  const source = posixPattern(pattern, true);
  const isPortable = process.platform === 'linux' || !/\\[A-Za-z<>]/.test(pattern);
  try {
    if (source !== undefined && isPortable) return new RegExp(source, ignoresCase ? 'si' : 's').exec(text);
  } catch {
    // Reported below, like a pattern that has no translation.
  }
  return giveUp(`it matches with \`${pattern.slice(0, 60)}\`, which is not simulated`);
}
