import type { Config } from '../config/config';
import type { SourceFile } from '../text/source-file';
import type { SkillPlace } from '../workspace/place';
import type { Workspace } from '../workspace/workspace';
import type { Body } from './body/body';
import { readBody } from './body/read-body';
import type { Frontmatter } from './frontmatter/frontmatter';
import { loadFrontmatter } from './frontmatter/load';

/** A SKILL.md or a command file, as Claude Code will load it. */
export interface Skill extends Body {
  readonly file: SourceFile;
  readonly place: SkillPlace;
  readonly frontmatter: Frontmatter;
}

export function readSkill(file: SourceFile, place: SkillPlace, workspace: Workspace, config: Config): Skill {
  const frontmatter = loadFrontmatter(file, place.kind);
  return { file, place, frontmatter, ...readBody({ file, place, frontmatter, workspace, config }) };
}
