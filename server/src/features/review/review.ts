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
import { interpretersIn, languageOf } from './language';
import type { ReviewLine } from './line';
import { loadTimeOf } from './load-time';
import { configLines, ignoresOf } from './overrides';
import { scriptLines } from './scripts';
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
  const scripts: string[] = [];

  /** A file that cannot be read or understood is listed as such, and stops no other. */
  function unlessUnread<Result>(at: string, work: () => Result | undefined): Result | [] {
    try {
      return work() ?? [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push({ path: at, reason: error.message });
      return [];
    }
  }

  const sources = files
    .filter((at) => !NEVER_CODE.test(at))
    .flatMap((at) => unlessUnread(at, () => workspace.read(at)));
  const interpreters = interpretersIn(sources);

  function reviewFile(file: SourceFile): Found {
    const place = placeOf(workspace, file.path);
    if (place) return reviewSkill(readSkill(file, place, workspace, DEFAULT_CONFIG));
    if (basename(file.path) === CONFIG_FILE) return { overrides: configLines(file) };
    if (isSettingsPath(file.path)) return { grants: settingsGrants(file), hooks: settingsHooks(file) };
    const language = languageOf(file, workspace.stat(file.path)?.executable ?? false, interpreters);
    if (!language) return {};
    const lines = scriptLines(file, language);
    scripts.push(file.path);
    return { scripts: lines };
  }

  const found = sources.flatMap((file) => unlessUnread(file.path, () => reviewFile(file)));
  const sections = Object.fromEntries(SECTIONS.map(({ name }) => [name, found.flatMap((each) => each[name] ?? [])]));
  const skills = files.filter((at) => placeOf(workspace, at));
  if (!skills.length && !sections.hooks?.length && !unread.length) {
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
