// `[[ text =~ pattern ]]`
import type { CommandNode, ExecResult, WordNode } from 'just-bash';
import { extended } from '../programs/lines';
import { BRACKET, isMalformed, literalPattern, posixPattern } from '../programs/patterns';
import { giveUp } from './shell';
import { nodesOf } from './syntax';

/** Private-use characters that carry the quoting of a pattern through its expansion. */
const [OPEN, CLOSE] = ['\uE000', '\uE001'];
const QUOTED = new RegExp(`${OPEN}([^${CLOSE}]*)${CLOSE}`, 'g');
/** Within brackets, quotes change nothing. */
const PARTS = new RegExp(String.raw`${QUOTED.source}|\\[^${OPEN}]|${BRACKET}`, 'gs');
const PLAIN = new RegExp(String.raw`\\.|${BRACKET}`, 'gs');

let wasMalformed = false;

/** A test whose last pattern was malformed fails with 2, which blocks if the hook ends there. */
export async function withRegexStatus(node: CommandNode, run: () => Promise<ExecResult>): Promise<ExecResult> {
  if (node.type !== 'ConditionalCommand') return run();
  wasMalformed = false;
  const result = await run();
  if (!wasMalformed || result.exitCode !== 1) return result;
  return node.expression.type === 'CondBinary' ? { ...result, exitCode: 2 } : result;
}

export function matchRegex(expanded: string, ignoresCase: boolean, text: string): RegExpExecArray | null {
  const pattern = expanded.replace(PARTS, (part, quoted?: string) =>
    quoted === undefined ? part.replace(QUOTED, '$1') : literalPattern(quoted),
  );
  // Unlike grep, bash refuses Perl's `(?!` and `(?i)`.
  const isPerl = process.platform === 'linux' && pattern.replace(PLAIN, '_').includes('(?');
  wasMalformed = isPerl || isMalformed(pattern, true);
  if (wasMalformed) return null;
  const source = posixPattern(pattern, true);
  // macOS lacks GNU's `\b` and `\s`.
  const isPortable = process.platform === 'linux' || !/\\[A-Za-z<>]/.test(pattern);
  try {
    if (source !== undefined && isPortable) {
      const regex = new RegExp(source, ignoresCase ? 'si' : 's');
      const match = regex.exec(text);
      return match && extended(match, regex);
    }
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
