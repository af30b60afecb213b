import { open } from '../support/check';

/** A skill and the offset of its `¦`, since `$0` means something in a skill. */
export function atCursor(marked: string, path = '.claude/skills/deploy/SKILL.md') {
  const files = { [path]: marked.replace('¦', ''), 'ops/.claude-plugin/plugin.json': {} };
  return [open(files).skill(path), marked.indexOf('¦')] as const;
}
