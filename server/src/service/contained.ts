import { pathOf, type FileChange } from '../text/edits';
import { InputError } from '../text/input-error';
import { isInside } from '../workspace/paths';
import type { Owner } from '../workspace/place';
import type { Workspace } from '../workspace/workspace';

/**
 * Refuses changes that a link or a skill's name would steer out of the project.
 * The user's own config folder is theirs to link anywhere, as dotfile managers do. A plugin in it is not theirs.
 */
export function assertContained(
  changes: readonly FileChange[],
  { scope, root, base }: Owner,
  workspace: Workspace,
): void {
  const realRoot = workspace.realPath(root);
  for (const path of changes.map(pathOf)) {
    const hasDetour = path.split('/').includes('..');
    const isInPlugin = scope === 'plugin' && isInside(base, path);
    if (!hasDetour && !isInPlugin && isInside(workspace.machine.configFolder, path)) continue;
    const realPath = workspace.realPath(path);
    if (hasDetour || !isInside(realRoot, realPath)) {
      throw new InputError(`Nothing was changed: ${path} leads to ${realPath}, outside the project ${root}.`);
    }
  }
}
