import type { HookCall } from '../coverage/hook-run';
import { shellQuote } from '../shell/quote';
import { counted } from '../text/wording';

/** What proving these calls will really run, for the user to read first. */
export function proofPreview(calls: readonly HookCall[]): string {
  const starts = new Map<string, number>();
  for (const { command, args, cwd, env } of calls) {
    const start = [
      args ? [command, ...args].map(shellQuote).join(' ') : command,
      `  in ${cwd}`,
      ...Object.entries(env).map(([name, value]) => `  with ${name}=${shellQuote(value)}`),
    ].join('\n');
    starts.set(start, (starts.get(start) ?? 0) + 1);
  }
  return [
    ...[...starts].map(([start, count]) => `${start}\n  ${counted(count, 'time')}`),
    "Each hook runs with your rights, and is only told about the skill's command. That command is never run.",
  ].join('\n\n');
}
