import { unlessRefused } from '../text/input-error';
import { basename, dirname, isInside, resolve } from '../workspace/paths';
import type { Owner } from '../workspace/place';
import { readIfPossible, type Workspace } from '../workspace/workspace';
import { isText } from './data';
import { readPluginHooks, readSettings, type Settings } from './settings-file';

export type Scope = 'user' | 'project' | 'local' | 'managed' | 'plugin';

export interface ScopedSettings extends Settings {
  readonly scope: Scope;
}

/** The files that Claude Code reads for this owner's skills when started at its root. Later ones outrank earlier ones. */
export function settingsFor(workspace: Workspace, owner: Owner): ScopedSettings[] {
  const { configFolder, managedFolder, usesUserSettings } = workspace.machine;
  const read = (scope: Scope, paths: readonly string[]): ScopedSettings[] =>
    paths.flatMap((path) => {
      const file = readIfPossible(workspace, path);
      return file ? { ...(scope === 'plugin' ? readPluginHooks : readSettings)(file), scope } : [];
    });
  // A personal skill runs in any project, so no project's settings are sure to be there.
  const inProject = (name: string): string[] =>
    owner.scope === 'personal' ? [] : [resolve(owner.root, `.claude/${name}`)];
  return [
    ...read('plugin', owner.scope === 'plugin' ? pluginHookFiles(workspace, owner.base) : []),
    ...read('user', usesUserSettings || owner.scope === 'personal' ? [`${configFolder}/settings.json`] : []),
    ...read('project', inProject('settings.json')),
    ...read('local', inProject('settings.local.json')),
    ...read('managed', usesUserSettings ? managedFiles(workspace, managedFolder) : []),
  ];
}

/** Whether a file of this name may hold hooks or permission rules. */
export function isSettingsPath(path: string): boolean {
  const folder = basename(dirname(path));
  if (folder === '.claude-plugin') return basename(path) === 'plugin.json';
  if (folder === 'hooks') return /hooks[^/]*\.json$/.test(basename(path));
  return folder === '.claude' && /^(settings(\.local)?|hooks)\.json$/.test(basename(path));
}

function managedFiles(workspace: Workspace, folder: string): string[] {
  const dropIns = `${folder}/managed-settings.d`;
  const names = workspace.stat(dropIns)
    ? (unlessRefused(() => workspace.list(dropIns)) ?? []).map(({ name }) => name)
    : [];
  const added = names.filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [`${folder}/managed-settings.json`, ...added.map((name) => `${dropIns}/${name}`)];
}

/** The manifest may name more hooks files, or hold hooks itself. */
function pluginHookFiles(workspace: Workspace, plugin: string): string[] {
  const manifestPath = `${plugin}/.claude-plugin/plugin.json`;
  const manifest = readIfPossible(workspace, manifestPath);
  const named = [manifest && readPluginHooks(manifest).content.hooks].flat().filter(isText);
  const files = ['hooks/hooks.json', ...named.filter((path) => path.startsWith('./'))].map((path) =>
    resolve(plugin, path),
  );
  return [...new Set([manifestPath, ...files.filter((path) => isInside(plugin, path))])];
}
