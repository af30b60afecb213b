import { CONFIG_FILE } from '../config/config';
import { isSettingsPath } from '../settings/scopes';
import { InputError } from '../text/input-error';
import { basename, dirname, resolve } from '../workspace/paths';
import { ownerOf, placeOf, type Owner } from '../workspace/place';
import { walk } from '../workspace/walk';
import type { View } from './view';

/** What there is to check at or under some paths. */
export interface Scan {
  readonly paths: readonly string[];
  readonly skills: readonly string[];
  /** Everything that has a skill, a settings file or a configuration there. */
  readonly owners: readonly Owner[];
  /** Folders that could not be listed, with the reason. */
  readonly skipped: ReadonlyMap<string, string>;
}

export function scan(view: View, paths: readonly string[]): Scan {
  const { workspace } = view;
  const skills = new Set<string>();
  const owners = new Map<string, Owner>();
  const skipped = new Map<string, string>();
  const named = new Set(paths);
  const userSettings = resolve(workspace.machine.configFolder, 'settings.json');

  function filesAt(path: string): string[] {
    const stat = workspace.stat(path);
    if (!stat) throw new InputError(`${path} does not exist.`);
    if (stat.kind !== 'folder') return [path];
    const found = walk(workspace, path);
    for (const [folder, reason] of found.skipped) {
      if (!view.configuration(ownerOf(workspace, folder).root).ignores(folder)) skipped.set(folder, reason);
    }
    return found.files;
  }

  for (const path of paths.flatMap(filesAt)) {
    const place = placeOf(workspace, path);
    const isSettings = isSettingsPath(path) || path === userSettings;
    const owner = place ?? (isSettings || named.has(path) ? ownerOf(workspace, path) : configOwner(view, path));
    if (!owner || view.configuration(owner.root).ignores(path)) continue;
    if (place) skills.add(path);
    owners.set(owner.base, owner);
  }
  return { paths, skills: [...skills], owners: [...owners.values()], skipped };
}

function configOwner({ workspace }: View, path: string): Owner | undefined {
  if (basename(path) !== CONFIG_FILE) return undefined;
  return ownerOf(workspace, resolve(dirname(path), '.claude/settings.json'));
}
