import type { Config } from '../../config/config';
import { candidateOffsets } from '../../hazards/candidates';
import { textOf } from '../../text/span';
import type { SkillPlace } from '../../workspace/place';
import type { Workspace } from '../../workspace/workspace';
import type { Command } from './body';
import { callsOf } from './calls';
import { dangerOf, innerCandidates } from './inner/inner';
import { isToBeRun, type Mention, mentionsAt, type Reading } from './mentions';
import { sqlCommands, toolCommands } from './other-commands';

/** Where the files that a skill names are looked for. */
export interface Surroundings {
  readonly place: SkillPlace;
  readonly workspace: Workspace;
  readonly config: Config;
}

/** The destructive commands that one Markdown file orders, without their checkpoints. A file with no candidate is not parsed. */
export function commandsIn(reading: Reading, surroundings: Surroundings): Command[] {
  const { text } = reading.file;
  const { commands: custom } = surroundings.config;
  const offsets = [...new Set([...candidateOffsets(text, custom), ...innerCandidates(text, surroundings)])]
    .filter((offset) => offset >= reading.frontmatter.bodyStart)
    .sort((a, b) => a - b);

  const byStart = new Map<number, Command>();
  for (const mention of mentionsAt(reading, offsets)) {
    const command = byStart.has(mention.span.start) ? undefined : commandOf(mention, reading, surroundings);
    if (command) byStart.set(mention.span.start, command);
  }
  return [...byStart.values(), ...sqlCommands(reading, custom), ...toolCommands(reading, custom)];
}

function commandOf(mention: Mention, reading: Reading, surroundings: Surroundings): Command | undefined {
  const { invocation, span, snippet, loadTime } = mention;
  const found = dangerOf(mention, surroundings);
  if (!found || !isToBeRun(reading, mention)) return undefined;
  const tool = snippet.language === 'powershell' ? 'PowerShell' : 'Bash';
  return { ...found, span, text: textOf(snippet.text, invocation.span), tool, calls: callsOf(mention), loadTime };
}
