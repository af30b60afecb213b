import type { CommandNode, WordNode } from 'just-bash';
import { nodesOf } from './syntax';

/** Within double quotes `\*` keeps its backslash. just-bash drops it in a default, as in `"${PATTERN:-a\*}"`. */
export function keepBackslashes(command: CommandNode): void {
  for (const quoted of nodesOf(command).filter(({ type }) => type === 'DoubleQuoted')) {
    for (const { type, word } of nodesOf(quoted, ['Statement', 'PatternRemoval', 'PatternReplacement'])) {
      if (!/^(DefaultValue|AssignDefault|UseAlternative)$/.test(type ?? '')) continue;
      for (const part of (word as WordNode).parts) {
        if (part.type === 'Escaped' && '*?[]'.includes(part.value))
          Object.assign(part, { type: 'Literal', value: `\\${part.value}` });
      }
    }
  }
}
