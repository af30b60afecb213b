import { ancestors, basename, dirname, isInside, relative, resolve } from './paths';
import { readIfPossible, type Workspace } from './workspace';

/** What a skill or a settings file belongs to. A `loose` one lies under no `.claude` and in no plugin. */
export interface Owner {
  readonly scope: 'project' | 'personal' | 'plugin' | 'loose';
  /** The project's root: the folder that holds `.claude`; the home folder for a personal skill. */
  readonly root: string;
  /** The folder that holds `skills/`: `.claude`, the user's config folder, or the plugin. */
  readonly base: string;
  readonly pluginName?: string;
}

export interface SkillPlace extends Owner {
  readonly kind: 'skill' | 'command';
  /** The folder's name, or a command file's path as `folder:name`. */
  readonly name: string;
  /** What follows the slash, and what rules and hooks see: `name`, or `plugin:name`. */
  readonly invocation: string;
  readonly folder: string;
  /** Why Claude Code will not find the file where it lies. */
  readonly misplaced?: 'file-name' | 'flat' | 'too-deep' | 'folder';
}

const NOT_A_SKILL = /^(readme|claude|agents|changelog|contributing|license|index)\b|^[_.]/i;

/** Where a file stands as a skill, or undefined if it is none. */
export function placeOf(workspace: Workspace, path: string): SkillPlace | undefined {
  const fileName = basename(path);
  if (!/\.md$/i.test(fileName)) return undefined;
  const folder = dirname(path);
  const owner = ownerOf(workspace, path);
  const [top, ...inside] = owner.scope === 'loose' ? [] : relative(owner.base, path).split('/');
  const place = (kind: SkillPlace['kind'], name: string, misplaced?: SkillPlace['misplaced']): SkillPlace => {
    const invocation = owner.pluginName ? `${owner.pluginName}:${name}` : name;
    return { ...owner, kind, name, invocation, folder, misplaced };
  };

  const isSkillFile = fileName.toLowerCase() === 'skill.md';
  if (top === 'commands' && !isSkillFile) return place('command', inside.join(':').slice(0, -'.md'.length));
  if (top === 'skills' && inside.length === 1) {
    return NOT_A_SKILL.test(fileName) ? undefined : place('skill', fileName.slice(0, -'.md'.length), 'flat');
  }
  const name = basename(folder);
  const standsIn =
    top === 'skills' &&
    inside.length === 2 &&
    ['skills.md', `${name.toLowerCase()}.md`].includes(fileName.toLowerCase()) &&
    !workspace.stat(`${folder}/SKILL.md`);
  if (!isSkillFile && !standsIn) return undefined;
  if (fileName !== 'SKILL.md') return place('skill', name, 'file-name');
  // A plugin's manifest may name other skill folders.
  if (owner.scope === 'plugin') {
    const isBesideManifest = top === '.claude-plugin' && manifestOf(workspace, owner.base).skills === undefined;
    return place('skill', name, isBesideManifest ? 'folder' : undefined);
  }
  if (top === 'skills') return place('skill', name, inside.length > 2 ? 'too-deep' : undefined);
  const isAstray = /^skills?$/i.test(top ?? '');
  return place('skill', name, isAstray ? 'folder' : undefined);
}

export function ownerOf(workspace: Workspace, path: string): Owner {
  const { configFolder, home } = workspace.machine;
  for (const base of ancestors(dirname(path))) {
    if (base === configFolder) return { scope: 'personal', root: home, base };
    if (basename(base) === '.claude') return { scope: 'project', root: dirname(base), base };
    if (isPlugin(workspace, base)) {
      const root = isInside(configFolder, base) ? base : enclosingProject(workspace, base);
      return { scope: 'plugin', root, base, pluginName: pluginNameOf(workspace, base) };
    }
  }
  const root = enclosingProject(workspace, dirname(path));
  return { scope: 'loose', root, base: resolve(root, '.claude') };
}

function isPlugin(workspace: Workspace, folder: string): boolean {
  const has = (path: string): boolean => workspace.stat(`${folder}/${path}`) !== undefined;
  return has('.claude-plugin/plugin.json') || (has('hooks/hooks.json') && has('skills'));
}

function pluginNameOf(workspace: Workspace, folder: string): string {
  const { name } = manifestOf(workspace, folder);
  return typeof name === 'string' ? name : basename(folder);
}

function manifestOf(workspace: Workspace, folder: string): { name?: unknown; skills?: unknown } {
  const manifest = readIfPossible(workspace, `${folder}/.claude-plugin/plugin.json`);
  try {
    return { ...(JSON.parse(manifest?.text ?? '{}') as object) };
  } catch {
    return {};
  }
}

/** The nearest folder that looks like a project's root; the home folder's `.claude` makes it none. */
function enclosingProject(workspace: Workspace, folder: string): string {
  const isRoot = (candidate: string): boolean =>
    candidate !== workspace.machine.home &&
    ['.claude', 'skillgate.json', '.git'].some((name) => workspace.stat(resolve(candidate, name)));
  return ancestors(folder).find(isRoot) ?? folder;
}
