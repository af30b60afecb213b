import { SEEN_ON, type Fact } from '../facts/fact';
import { markdownCode } from '../text/markdown-text';

/** A fact as Markdown, for a hover or a completion. `title` may be the user's text. */
export function factCard(title: string, kind: string, fact: Fact, link: string): string {
  const since = fact.since ? `Since Claude Code ${fact.since}` : '';
  return [
    `**${markdownCode(title)}** · ${kind}`,
    fact.does,
    fact.doesNot && `**Limits:** ${fact.doesNot}`,
    fact.default && `**Default:** ${fact.default}`,
    fact.example && `\`\`\`${kind === 'substitution' ? 'markdown' : 'yaml'}\n${fact.example}\n\`\`\``,
    [`[Claude Code docs](${link})`, since, `Describes ${SEEN_ON}`].filter(Boolean).join(' · '),
  ]
    .filter(Boolean)
    .join('\n\n');
}
