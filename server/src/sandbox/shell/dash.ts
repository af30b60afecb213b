// On Debian and Ubuntu `sh` is dash. It lacks much of bash, and how it fails decides whether a hook blocks.
import { posix } from 'node:path';
import { type CommandNode, type ExecResult, parse, type ScriptNode } from 'just-bash';
import { failure, success } from '../simulation';
import { dashHasPipefail } from './run-shell';
import { currentScope, giveUp, type Interpreter } from './shell';

type Node = { readonly type?: string } & Readonly<Record<string, unknown>>;

const BASH_EXPANSIONS = /^(Substring|PatternReplacement|CaseModification|Transform|Indirection|ArrayKeys|VarNamePrefix)$/;

const differs = (syntax: string): never => giveUp(`it uses ${syntax} under \`sh\`, which reads it differently from bash`);

/** dash reads a line at a time, so what comes before a syntax error still runs. */
export function asDashReads(script: ScriptNode): ScriptNode {
  const { statements } = script;
  const broken = statements.findIndex((statement) => {
    const source = statement.sourceText ?? '';
    if (/(^|[\s=(])\$'[^']*\\/.test(source)) differs("`$'…'`");
    return /^\s*function\s/m.test(source) || some(statement, isSyntaxError, true);
  });
  if (broken < 0) return script;
  const line = lineOf(statements[broken]);
  const before = statements.slice(0, broken).filter((statement) => lineOf(statement) < line);
  return { ...script, statements: [...before, ...parse('echo "sh: Syntax error" >&2; exit 2').statements] };
}

function lineOf(statement: unknown): number {
  let line = 0;
  some(statement, (node) => typeof node.line === 'number' && (line = node.line) > 0, true);
  return line;
}

function isSyntaxError(node: Node): boolean {
  if (node.type === 'CondBinary' && node.operator === '=~') {
    return some(node.right, ({ type, value, pattern }) => /^(Literal|Glob)$/.test(type ?? '') && /(?<!\\)[()]/.test(String(value ?? pattern)), false, 'DoubleQuoted');
  }
  return /^(ProcessSubstitution|CStyleFor|CondGroup)$/.test(node.type ?? '') || node.operator === '<<<' || (node.type === 'Assignment' && node.array !== null);
}

/** What dash does in place of a command that it parses but cannot run as bash would. */
export function dashFailure(interpreter: Interpreter, node: CommandNode): Promise<ExecResult> | undefined {
  const has = (test: (part: Node) => boolean): boolean => some(node, test, false);
  if (node.type === 'FunctionDef') return undefined;
  if (node.type === 'ArithmeticCommand') differs('`((…))`');
  if (has(({ operator }) => operator === '&>' || operator === '&>>')) differs('`&>`');
  if (has(({ type, append }) => type === 'BraceExpansion' || append === true)) differs('braces or `+=`');
  if (has(({ type = '', parameter }) => BASH_EXPANSIONS.test(type) || (typeof parameter === 'string' && parameter.includes('[')))) {
    return interpreter.runCommand('eval', ['echo "sh: Bad substitution" >&2; exit 2'], [], '');
  }
  if (node.type !== 'ConditionalCommand') return undefined;
  // After `||` or `|`, dash would run the next word as a command.
  const isSplit = some(node, ({ type, value }) => type === 'CondOr' || (type === 'Literal' && String(value).includes('|')), false, 'DoubleQuoted');
  return isSplit ? differs('`[[…]]`') : Promise.resolve(failure(127, 'sh: [[: not found'));
}

export function dashBuiltin(interpreter: Interpreter, name: string, args: string[]): Promise<ExecResult> | ExecResult | undefined {
  const abort = (message: string): Promise<ExecResult> => interpreter.runCommand('eval', [`echo "sh: ${message}" >&2; exit 2`], [], '');
  if (name === 'echo') return echo(args);
  if ((name === '[' || name === 'test') && args[1] === '==') return failure(2, `sh: ${name}: unexpected operator`);
  if ((name === '[' || name === 'test') && args.slice(2).includes('==')) differs('`==`');
  if (name === 'read' && args.some((word) => /^-[^rp]|^-r./.test(word))) return failure(2, 'sh: read: Illegal option');
  if (name === 'read' && args.every((word) => word.startsWith('-'))) return failure(2, 'sh: read: arg count');
  if (name === 'set' && args[0] !== '--' && args.includes('pipefail') && !dashHasPipefail()) return abort('set: Illegal option -o pipefail');
  if (name === 'set' && /^-[a-z]*\r/.test(args[0] ?? '')) return abort('set: Illegal option');
  if (name !== '.') return undefined;
  if (!args[0]?.includes('/')) differs('`.` with a bare name');
  const path = posix.resolve(interpreter.ctx.state.cwd, args[0] ?? '');
  return currentScope().shell.process.simulation.files.stat(path) ? undefined : abort('.: cannot open the file');
}

const ESCAPES: Partial<Record<string, string>> = { a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' };

/** It always interprets escapes, and so breaks a JSON payload that holds `\n`. */
function echo(args: string[]): ExecResult {
  const isBare = args[0] === '-n';
  let isCut = false;
  const text = args
    .slice(isBare ? 1 : 0)
    .join(' ')
    .replace(/\\(?:(c.*)|(0[0-7]{0,3}|[1-7][0-7]{0,2})|(.))/gs, (whole, cut?: string, octal?: string, letter?: string) => {
      isCut ||= cut !== undefined;
      return octal ? String.fromCharCode(parseInt(octal, 8)) : cut ? '' : (ESCAPES[letter ?? ''] ?? whole);
    });
  return success(isBare || isCut ? text : `${text}\n`);
}

/** Searches a syntax tree. Unless `isDeep`, it stays within one command's own words. */
function some(tree: unknown, test: (node: Node) => boolean, isDeep: boolean, skipped?: string): boolean {
  if (typeof tree !== 'object' || tree === null) return false;
  const node = tree as Node;
  if ((!isDeep && node.type === 'Statement') || (skipped && node.type === skipped)) return false;
  return test(node) || Object.values(node).some((child) => some(child, test, isDeep, skipped));
}
