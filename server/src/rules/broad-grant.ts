import type { Config } from '../config/config';
import { toolDanger } from '../hazards/match';
import { parseRule } from '../settings/permission-rules';
import { removeField, setField } from '../skill/frontmatter/edit';
import type { ToolEntry } from '../skill/frontmatter/frontmatter';
import type { Skill } from '../skill/skill';
import { lazy } from '../text/memo';
import { counted, quoted } from '../text/wording';
import { exampleSkill } from './frontmatter/example';
import { grantsAnything, harmlessPatterns, hazardGranted } from './frontmatter/grants';
import { unsafeMend } from './frontmatter/mend';
import { entryMend, isShell, joinedEntry } from './frontmatter/tool-entries';
import type { Mend, Problem, Rule } from './rule';

export const broadGrant: Rule = {
  name: 'broad-grant',
  severity: 'information',
  doc: {
    summary: '`allowed-tools` pre-approves the whole shell or a destructive command.',
    details:
      "Those commands then run without the usual prompt until the user's next message. The quick fix narrows the entry to the harmless commands that the skill uses. " +
      'It is a warning where the grant is an accident: `Bash (git status)`, with a space, grants all of Bash.',
    example: exampleSkill('description: Shows what changed.\nallowed-tools: Bash', 'Run `git status`.'),
  },
  checkSkill(skill, { config }) {
    const { file, frontmatter } = skill;
    const denied = new Set(frontmatter.disallowedTools.map(({ text }) => text));
    return frontmatter.allowedTools.flatMap((entry, index, entries): Problem | [] => {
      const { tool, content } = parseRule(entry.text);
      if (denied.has(tool) || denied.has(entry.text)) return [];
      const next = entries[index + 1];
      const joined = isShell(tool) ? joinedEntry(skill, entry, next) : undefined;
      if (joined) {
        const message = `The space makes two entries, and ${quoted(tool)} alone pre-approves every command. Remove the space.`;
        const mends = entryMend(skill, joined, entry.text + next?.text);
        return { file, span: joined.span, severity: 'warning', message, mends };
      }
      const isWhole = isShell(tool) && (content === undefined || grantsAnything(content));
      const hazard = isShell(tool) ? content && hazardGranted(content, skill, config) : toolDanger(tool)?.label;
      if (!isWhole && !hazard) return [];
      // Finding the skill's harmless commands takes a parse of the whole body, which most checks never need.
      const mends = lazy(() => narrowing(skill, config, entry));
      return {
        file,
        span: entry.span,
        message: `This lets ${isWhole ? 'any shell command' : quoted(hazard ?? '')} run without a prompt. Grant only the harmless commands that the skill needs.`,
        get mends() {
          return mends();
        },
      };
    });
  },
};

function narrowing(skill: Skill, config: Config, entry: ToolEntry): Mend[] {
  const { file, frontmatter } = skill;
  const { tool, content } = parseRule(entry.text);
  const written = frontmatter.allowedTools.map(({ text }) => text);
  const runsTheBody = tool.toLowerCase() === frontmatter.shell;
  const narrow = (runsTheBody ? harmlessPatterns(skill, config, content) : []).map((pattern) => `${tool}(${pattern})`);
  const entries = [...new Set(written.flatMap((text) => (text === entry.text ? narrow : text)))];
  const title = narrow.length
    ? `Narrow ${quoted(entry.text)} to the ${counted(narrow.length, 'harmless command')} that the skill uses`
    : `Remove ${quoted(entry.text)} from \`allowed-tools\``;
  const edits = entries.length
    ? setField(file, frontmatter, 'allowed-tools', entries.join(' '))
    : removeField(file, frontmatter, 'allowed-tools');
  return unsafeMend(title, ...edits);
}
