import type { Project } from '../../coverage/project';
import { isInside, relative } from '../../workspace/paths';
import type { Plan } from '../action';
import { changeJson } from './file-change';
import { projectAt, settingsPathOf, userOf } from './installed';
import { addItems } from './json-edit';

/** A plugin cannot carry permission rules, so its rules go to the project or the user that has the plugin. */
export function addPermissionRules(
  { workspace, owner }: Project,
  list: 'ask' | 'deny',
  rules: readonly string[],
): Plan {
  const user = userOf(workspace);
  const host = isInside(user.base, owner.base) ? user : projectAt(owner.root);
  const path = settingsPathOf(host);
  return {
    changes: changeJson(workspace, path, (text) => addItems(text, ['permissions', list], rules)),
    notice:
      owner.scope === 'plugin'
        ? [
            `A plugin cannot carry permission rules: these are in ${relative(host.root, path)}, and its other users do not get them.`,
          ]
        : [],
  };
}
