import { existsSync, readlinkSync, realpathSync, statSync, lstatSync } from 'node:fs';
import { InputError, messageOf } from '../text/input-error';
import { lazy } from '../text/memo';
import { BOM } from '../text/source-file';
import { basename, dirname, fromNative, isInside, resolve } from '../workspace/paths';
import { configFolder, homeFolder } from './environment';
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
export function postsOf(gatesText: string, guardFolder: string, payload: Payload): Post[] {
  const situation = situationOf(guardFolder, payload);
  const gates = gatesFrom(gatesText, guardFolder);
  const enclosing = (gates.projects ?? []).flatMap((root) => {
    const [project, start] = [realPath(root), realPath(situation.project)];
    const folder = guardFolderIn(`${project}/.claude`);
    const text = project !== start && isInside(project, start) ? readIfThere(`${folder}/${GATES_FILE}`) : undefined;
    if (text === undefined) return [];
    return { gates: gatesFrom(text, folder), situation: { ...situation, project, guardFolder: folder } };
  });
  return [{ gates, situation }, ...enclosing];
}

function gatesFrom(text: string, folder: string): Gates {
  try {
    return parseGates(text);
  } catch (error) {
    throw new InputError(`${folder}/${GATES_FILE} is not valid: ${messageOf(error)}`);
  }
}

function situationOf(guardFolder: string, { cwd, conversation, turn, mayBypassPrompts }: Payload): Situation {
  const { env, platform } = process;
  const config = resolve(cwd, fromNative(configFolder()));
  return {
    project: fromNative(env.CLAUDE_PROJECT_DIR || cwd),
    cwd,
    home: fromNative(homeFolder()),
    configFolder: config,
    guardFolder,
    ignoresCase: platform !== 'linux',
    mayBypassPrompts,
    hasAskRules(rules) {
      const text = !env.CLAUDE_PLUGIN_ROOT && readIfThere(resolve(guardFolder, '../../settings.json'));
      const settings = (text ? JSON.parse(text.replace(BOM, '')) : {}) as { permissions?: { ask?: unknown[] } };
      return rules.every((rule) => settings.permissions?.ask?.includes(rule));
    },
    turn,
    now: Date.now(),
    uses: lazy(() => readRecords<SkillUse>(conversationPath(config, conversation))),
    itemPasses: lazy(() => readRecords<ItemPass>(itemPassesPath(config))),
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
