import { existsSync, readlinkSync, realpathSync, statSync, lstatSync } from 'node:fs';
import { InputError } from '../text/input-error';
import { lazy } from '../text/memo';
import { basename, dirname, fromNative, isInside, resolve } from '../workspace/paths';
import { parseGates, type Gates } from './gates';
import { GATES_FILE, guardFolderIn } from './layout';
import type { Payload } from './payload';
import type { ItemPass, Situation, SkillUse } from './situation';
import { conversationPath, itemPassesPath, readIfThere, readRecords } from './state';

export interface Post {
  readonly gates: Gates;
  readonly situation: Situation;
}

/** The guard's own gates, and those of a listed project in one of whose subfolders Claude Code was started. */
export function postsOf(guardFolder: string, payload: Payload): Post[] {
  const situation = situationOf(guardFolder, payload);
  const gates = gatesIn(guardFolder);
  if (!gates) throw new Error(`${guardFolder}/${GATES_FILE} is missing`);
  const enclosing = (gates.projects ?? []).flatMap((root) => {
    const [project, start] = [realPath(root), realPath(situation.project)];
    const folder = guardFolderIn(`${project}/.claude`);
    const its = project !== start && isInside(project, start) && gatesIn(folder);
    return its ? { gates: its, situation: { ...situation, project, guardFolder: folder } } : [];
  });
  return [{ gates, situation }, ...enclosing];
}

function gatesIn(folder: string): Gates | undefined {
  const path = `${folder}/${GATES_FILE}`;
  const text = readIfThere(path);
  try {
    return text === undefined ? undefined : parseGates(text);
  } catch (error) {
    throw new InputError(`${path} is not valid: ${(error as Error).message}`);
  }
}

function situationOf(guardFolder: string, { cwd, conversation, turn }: Payload): Situation {
  const { env, platform } = process;
  const home = fromNative((platform === 'win32' ? env.USERPROFILE : env.HOME) ?? '');
  const configFolder = resolve(cwd, fromNative(env.CLAUDE_CONFIG_DIR || `${home}/.claude`));
  return {
    project: fromNative(env.CLAUDE_PROJECT_DIR || cwd),
    cwd,
    home,
    configFolder,
    guardFolder,
    ignoresCase: platform !== 'linux',
    turn,
    now: Date.now(),
    uses: lazy(() => readRecords<SkillUse>(conversationPath(configFolder, conversation))),
    itemPasses: lazy(() => readRecords<ItemPass>(itemPassesPath(configFolder))),
    kindAt: (path) => (existsSync(path) ? (statSync(path).isDirectory() ? 'folder' : 'file') : undefined),
    realPath,
  };
}

/** Also for a file that is yet to be written, even through a link that leads nowhere so far. */
function realPath(path: string, links = 0): string {
  if (existsSync(path)) return fromNative(realpathSync.native(path));
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), links);
  const isLink = links < MOST_LINKS && isDanglingLink(path);
  return isLink
    ? realPath(resolve(folder, fromNative(readlinkSync(path))), links + 1)
    : resolve(folder, basename(path));
}

const MOST_LINKS = 8;

function isDanglingLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
