import type { Invocation, ShellOptions } from '../../shell/invocation';
import { parseShell } from '../../shell/parse';
import { remembered } from '../../text/memo';

const MOST_CHARACTERS = 300_000;

const parsed = new Map<string, readonly Invocation[]>();
let characters = 0;

/** An edit changes one block, so the parses of recent code are kept. */
export function invocationsOf(code: string, options: ShellOptions): readonly Invocation[] {
  if (characters > MOST_CHARACTERS) {
    parsed.clear();
    characters = 0;
  }
  const prefix = `${JSON.stringify(options)}\n`;
  return remembered(parsed, prefix + code, (key) => {
    characters += key.length;
    // The code is a slice of its file, and would keep that whole version alive. The key is a copy.
    return parseShell(key.slice(prefix.length), options).invocations;
  });
}
