import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { contentAfter, pathOf, type FileChange } from '../text/edits';
import { InputError, messageOf } from '../text/input-error';
import { dirname } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

type Undo = () => void;

/** Writes all of the changes or none. Modes stay, and a link is written through, not replaced. */
export function writeChanges(changes: readonly FileChange[], workspace: Workspace): void {
  const undos: Undo[] = [];
  for (const change of changes) {
    try {
      write(change, workspace.realPath(pathOf(change)), undos);
    } catch (error) {
      undos.reverse().forEach((undo) => undo());
      throw new InputError(`Nothing was changed. Cannot write ${pathOf(change)}: ${messageOf(error)}.`);
    }
  }
}

function write(change: FileChange, path: string, undos: Undo[]): void {
  if (change.kind === 'create') {
    if (existsSync(path)) throw new Error('it exists already');
    const firstNewFolder = mkdirSync(dirname(path), { recursive: true });
    undos.push(() => rmSync(firstNewFolder ?? path, { recursive: true, force: true }));
    writeFileSync(path, change.text, { flag: 'wx' });
    return;
  }
  const before = readFileSync(path);
  if (!before.equals(Buffer.from(change.file.raw)))
    throw new Error('it is not UTF-8, or has changed since it was read');
  accessSync(path, constants.W_OK);
  const { mode } = statSync(path);
  const after = contentAfter(change);
  if (after === undefined) rmSync(path);
  else replace(path, after, mode);
  undos.push(() => replace(path, before, mode));
}

/** By rename, so that a running Claude Code never reads half a file. */
function replace(path: string, content: string | Buffer, mode: number): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { flag: 'wx', mode });
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
