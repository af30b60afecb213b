/** A project of one skill with these frontmatter lines, for a rule's doc. */
export const exampleSkill = (fields: string, body = 'Roll out the service.'): Record<string, string> => ({
  '.claude/skills/deploy/SKILL.md': `---\n${fields}\n---\n\n${body}\n`,
});
