// `[[ text =~ pattern ]]`
import type { CommandNode, WordNode } from 'just-bash';
import { literalPattern, posixPattern } from '../programs/patterns';
import { giveUp } from './shell';
import { nodesOf } from './syntax';

/** Private-use characters that carry the quoting of a pattern through its expansion. */
const [OPEN, CLOSE] = ['\uE000', '\uE001'];
const QUOTED = new RegExp(`${OPEN}([^${CLOSE}]*)${CLOSE}`, 'g');

export function matchRegex(expanded: string, ignoresCase: boolean, text: string): RegExpExecArray | null {
  const pattern = expanded.replace(QUOTED, (_, quoted: string) => literalPattern(quoted));
  const source = posixPattern(pattern, true);
  // macOS lacks GNU's `\b` and `\s`.
  const isPortable = process.platform === 'linux' || !/\\[A-Za-z<>]/.test(pattern);
  try {
    if (source !== undefined && isPortable) return new RegExp(source, ignoresCase ? 'si' : 's').exec(text);
  } catch {
    // Reported below, like a pattern that has no translation.
  }
  return giveUp(`it matches with \`${pattern.slice(0, 60)}\`, which is not simulated`);
}

/** The quoted parts of a pattern are plain text, which just-bash forgets when other parts are not quoted. */
export function markQuotedParts(command: CommandNode): void {
  const isQuoted = ({ type }: { type: string }): boolean => type.endsWith('Quoted');
  for (const node of nodesOf(command)) {
    const pattern = node.operator === '=~' ? (node.right as WordNode) : undefined;
    if (!pattern || pattern.parts.every(isQuoted) || JSON.stringify(pattern).includes(OPEN)) continue;
    pattern.parts = pattern.parts.flatMap((part) =>
      isQuoted(part) ? [{ type: 'Literal', value: OPEN }, part, { type: 'Literal', value: CLOSE }] : [part],
    );
  }
}

/** Within a pattern's parentheses bash takes `;` and `&` as they are, where just-bash needs them escaped. */
export const withEscapedPatterns = (script: string): string =>
  script.replace(/(?<==~ )[^\s"'(]*\([^\n"']*?(?= \]\]| && | \|\| )/g, (pattern) =>
    pattern.replace(/\\.|[;&<>`]/g, (part) => (part.length > 1 ? part : `\\${part}`)),
  );
