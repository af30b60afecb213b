import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Where `.ci/install-tools` puts the programs of the editor suite. */
const TOOLS = process.env.SKILLGATE_TOOLS ?? join(homedir(), '.cache/skillgate-tools');

export function toolPath(path: string) {
  if (!existsSync(join(TOOLS, path))) throw new Error(`${join(TOOLS, path)} is missing. Run .ci/install-tools.`);
  return join(TOOLS, path);
}

export function chromiumPath() {
  const found = process.env.PATH!.split(delimiter).find((folder) => existsSync(join(folder, 'chromium')));
  if (!found) throw new Error('chromium is not on PATH. Run .ci/install-tools.');
  return join(found, 'chromium');
}
