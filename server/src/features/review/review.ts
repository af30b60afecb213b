import { CONFIG_FILE, DEFAULT_CONFIG } from '../../config/config';
import { isSettingsPath } from '../../settings/scopes';
import { readSkill, type Skill } from '../../skill/skill';
import { InputError } from '../../text/input-error';
import type { SourceFile } from '../../text/source-file';
import { basename, dirname } from '../../workspace/paths';
import { placeOf } from '../../workspace/place';
import type { Workspace } from '../../workspace/workspace';
import { filesToReview, type Unread } from './files';
import { grantsOf, settingsGrants } from './grants';
import { hooksOf, settingsHooks } from './hooks';
import type { ReviewLine } from './line';
import { loadTimeOf } from './load-time';
import { configLines, ignoresOf } from './overrides';
import { languageOf, scriptLines } from './scripts';
import { SECTIONS, type SectionName } from './sections';

/** What adopting a folder would bring in. It comes from reading alone: nothing is run or simulated. */
export interface Review {
  readonly path: string;
  readonly skills: readonly string[];
  readonly scripts: readonly string[];
  readonly sections: Readonly<Record<SectionName, readonly ReviewLine[]>>;
  readonly unread: readonly Unread[];
}

type Found = Partial<Review['sections']>;

/** `path` is a folder, a SKILL.md, which stands for its folder, or a command file. */
export function reviewFolder(workspace: Workspace, path: string): Review {
  if (!workspace.stat(path)) throw new InputError(`${path} does not exist.`);
  const target = basename(path).toLowerCase() === 'skill.md' ? dirname(path) : path;
  const { files, unread } = filesToReview(workspace, target);
  const skills: string[] = [];
  const scripts: string[] = [];

  function reviewFile(at: string): Found {
    const place = placeOf(workspace, at);
    if (place) skills.push(at);
    if (!place && NEVER_CODE.test(at)) return {};
    const file = workspace.read(at);
    if (!file) return {};
    if (place) return reviewSkill(readSkill(file, place, workspace, DEFAULT_CONFIG));
    if (basename(at) === CONFIG_FILE) return { overrides: configLines(file) };
    if (isSettingsPath(at)) return { grants: settingsGrants(file), hooks: settingsHooks(file) };
    return reviewScript(file);
  }

  function reviewScript(file: SourceFile): Found {
    const language = languageOf(file, workspace.stat(file.path)?.executable ?? false);
    if (!language) return {};
    const lines = scriptLines(file, language);
    scripts.push(file.path);
    return { scripts: lines };
  }

  const found = files.map((at): Found => {
    try {
      return reviewFile(at);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push({ path: at, reason: error.message });
      return {};
    }
  });
  const sections = Object.fromEntries(SECTIONS.map(({ name }) => [name, found.flatMap((each) => each[name] ?? [])]));
  if (!skills.length && !sections.hooks?.length) {
    throw new InputError(`${path} holds no skill, command file or hook to review.`);
  }
  return { path: target, skills, scripts, sections: sections as Record<SectionName, ReviewLine[]>, unread };
}

const NEVER_CODE = /\.(?:png|jpe?g|gif|webp|ico|pdf|mp[34]|mov|ttf|otf|woff2?)$/i;

function reviewSkill(skill: Skill): Found {
  const { file, commands } = skill;
  return {
    grants: grantsOf(skill),
    loadTime: loadTimeOf(skill),
    hooks: hooksOf(skill),
    commands: commands
      .filter(({ loadTime }) => !loadTime)
      .map(({ span, text, danger }) => ({ file, span, text, marks: ['destructive'], note: danger.loses })),
    overrides: ignoresOf(skill),
  };
}
