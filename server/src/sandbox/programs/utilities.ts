import { Bash, type Command, createCommandContext, encodeUtf8ToBytes, latin1FromBytes, stdoutAsBytes } from 'just-bash';
import { lazy } from '../../text/memo';
import { SHELL_LIMITS } from '../limits';
import { isStdinPath } from '../operands';
import { shellFileSystem } from '../shell/file-system';
import { drain, type Exit, type Process, unsupported } from '../simulation';
import UTILITIES from './utilities.json';

/** Complaints that the real program makes too. Any other may be a gap in just-bash. */
const REAL_COMPLAINT = /No such file or directory|File exists|Permission denied|Is a directory/i;

/** What just-bash accepts but does differently. */
const MISREAD: Partial<Record<string, RegExp>> = {
  tr: /\[[^:\]]{1,4}\*\d*\]/,
  find: /-exec|-ok/,
  expr: / : |^match /,
};

const withoutEndOfOptions = (args: string[]): string[] =>
  args[0] === '--' && !args[1]?.startsWith('-') ? args.slice(1) : args;

/** The same request, in words that just-bash understands. */
const RESPELLED: Partial<Record<string, (args: string[]) => string[]>> = {
  basename: withoutEndOfOptions,
  date: (args) => args.map((word) => word.replace(/^(-I|--iso-8601=)s(econds)?$/, '+%FT%T+00:00')),
  dirname: withoutEndOfOptions,
  tr: (args) => args.map((word) => word.replace(/\\([0-7]{1,3}|.)/gs, fromOctal)),
};

const fromOctal = (escape: string, code: string): string =>
  /^[0-7]/.test(code) ? String.fromCharCode(parseInt(code, 8)).replace('\\', '\\\\') : escape;

const commands = lazy(() => (new Bash() as unknown as { commands: Map<string, Command> }).commands);

export const isUtility = (name: string): boolean => UTILITIES.includes(name);

/** Runs one of just-bash's text and file programs, and trusts it only where it had nothing to complain of. */
export async function runUtility(process: Process): Promise<Exit> {
  const [name = '', ...args] = process.argv;
  if (MISREAD[name]?.test(args.join(' '))) unsupported(process);
  const exit = await runUnchecked({ ...process, argv: [name, ...(RESPELLED[name]?.(args) ?? args)] });
  if (exit.stderr && !REAL_COMPLAINT.test(exit.stderr) && !args.some(isStdinPath)) unsupported(process);
  return exit;
}

async function runUnchecked(process: Process): Promise<Exit> {
  const { argv, cwd, env, stdin } = process;
  const [name = '', ...args] = argv;
  const context = createCommandContext({
    fs: shellFileSystem(() => process),
    cwd,
    env: new Map(Object.entries(env)),
    exportedEnv: env,
    executionLimits: SHELL_LIMITS,
  });
  // The input is used up only by a program that looks at it.
  Object.defineProperty(context, 'stdin', { get: lazy(() => encodeUtf8ToBytes(drain(stdin))) });
  const result = await (commands().get(name) ?? unsupported(process)).execute(args, context);
  process.simulation.spend(result.stdout.length);
  const stdout = fromBytes(latin1FromBytes(stdoutAsBytes(result)));
  return { exitCode: result.exitCode, stdout, stderr: result.stderr };
}

/** just-bash passes data along a pipe with one character for each byte. */
export const fromBytes = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();
