import type { Invocation, ShellOptions } from '../../shell/invocation';
import { parseShell } from '../../shell/parse';
import { remembered } from '../../text/memo';

const MOST_CHARACTERS = 250_000;

/**
 * An edit changes one section, so results are kept by their text, up to a limit.
 * `variant` names whatever else the result depends on, in one line.
 */
export function recentResults<Value>(): (variant: string, text: string, compute: (text: string) => Value) => Value {
  const results = new Map<string, Value>();
  let characters = 0;
  return (variant, text, compute) => {
    if (characters > MOST_CHARACTERS) {
      results.clear();
      characters = 0;
    }
    return remembered(results, `${variant}\n${text}`, (key) => {
      characters += key.length;
      // The text is a slice of its file, and would keep that whole version alive. The key is a copy.
      return compute(key.slice(variant.length + 1));
    });
  };
}

const recentParses = recentResults<readonly Invocation[]>();

export const invocationsOf = (code: string, options: ShellOptions): readonly Invocation[] =>
  recentParses(JSON.stringify(options), code, (text) => parseShell(text, options).invocations);
