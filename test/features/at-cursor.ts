import { DEFAULT_CONFIG } from '../../server/src/config/config';
import { readSkill } from '../../server/src/skill/skill';
import { placeOf } from '../../server/src/workspace/place';
import { absolute, memoryWorkspace } from '../support/memory-workspace';

/** A skill and the offset of its `¦`, since `$0` means something in a skill. */
export function atCursor(marked: string, path = '.claude/skills/deploy/SKILL.md') {
  const workspace = memoryWorkspace({ [path]: marked.replace('¦', ''), 'ops/.claude-plugin/plugin.json': {} });
  const file = workspace.read(absolute(path))!;
  return [readSkill(file, placeOf(workspace, file.path)!, workspace, DEFAULT_CONFIG), marked.indexOf('¦')] as const;
}
