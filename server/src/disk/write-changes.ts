import { isUtf8 } from 'node:buffer';
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { contentAfter, pathOf, type FileChange } from '../text/edits';
import { InputError } from '../text/input-error';
import { dirname } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { reasonOf } from './system-error';

type Undo = () => void;

/** Writes all of the changes or none. Modes stay, and a link is written through, not replaced. */
export function writeChanges(changes: readonly FileChange[], workspace: Workspace): void {
  const undos: Undo[] = [];
  for (const change of changes) {
    try {
      if (change.kind === 'delete' && lstatSync(change.file.path).isSymbolicLink()) unlink(change.file.path, undos);
      else write(change, workspace.realPath(pathOf(change)), undos);
    } catch (error) {
      undos.reverse().forEach((undo) => undo());
      throw new InputError(`Nothing was changed. Cannot write ${pathOf(change)}: ${reasonOf(error)}.`);
    }
  }
}

function write(change: FileChange, path: string, undos: Undo[]): void {
  if (change.kind === 'create') {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error('it exists already');
    const firstNewFolder = mkdirSync(dirname(path), { recursive: true });
    undos.push(() => rmSync(firstNewFolder ?? path, { recursive: true, force: true }));
    writeFileSync(path, change.text, { flag: 'wx' });
    return;
  }
  // Opened for writing too, since a rename would replace a read-only file.
  const before = readFileSync(path, { flag: 'r+' });
  if (!isUtf8(before)) throw new Error('it is not UTF-8, so an edit would damage it');
  if (!before.equals(Buffer.from(change.file.raw))) throw new Error('it has changed since it was read');
  const stats = statSync(path);
  const after = contentAfter(change);
  if (after === undefined) rmSync(path);
  else replace(path, after, stats);
  undos.push(() => replace(path, before, stats));
}

/** Others may link to the same file. */
function unlink(link: string, undos: Undo[]): void {
  const target = readlinkSync(link);
  rmSync(link);
  undos.push(() => symlinkSync(target, link));
}

/** By rename, so that a running Claude Code never reads half a file. */
function replace(path: string, content: string | Buffer, { mode, uid, gid }: Stats): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { flag: 'wx', mode });
    // Root, as in a container, must not take the file from its owner.
    if (process.getuid?.() === 0) chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
