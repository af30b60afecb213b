import { CONFIG_FILE } from '../config/config';
import type { Project } from '../coverage/project';
import { absolutePath } from '../disk/machine';
import type { Service } from '../service/service';
import { InputError } from '../text/input-error';
import { resolve } from '../workspace/paths';
import { shownPath } from './session';

/** The project around the current folder; in the home folder, the user's own. Its configuration is valid. */
export function currentProject(service: Service): Project {
  const { root } = service.projectAt(absolutePath(CONFIG_FILE)).owner;
  const view = service.files.saved();
  const [fault] = view.configuration(root).faults;
  if (fault) {
    const line = fault.file.lineNumberAt(fault.span.start);
    throw new InputError(`Mend ${shownPath(fault.file.path)}:${line} first. ${fault.message}`);
  }
  const { home, configFolder } = view.workspace.machine;
  return service.projectAt(resolve(root === home ? configFolder : resolve(root, '.claude'), 'settings.json'));
}
