import { readdirSync, readFileSync, readlinkSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { InputError, messageOf } from '../text/input-error';
import { LIMITS } from '../text/limits';
import { SourceFile } from '../text/source-file';
import { basename, dirname, fromNative, resolve } from '../workspace/paths';
import type { FileKind, FileStat, FolderEntry, Machine, Workspace } from '../workspace/workspace';

const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];
const ANY_RUN_BIT = 0o111;

export const diskWorkspace = (machine: Machine): Workspace => ({ machine, read, stat, list, realPath });

function read(path: string): SourceFile | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // Reading a named pipe would wait forever.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LIMITS.fileBytes) {
      throw new Error(`its ${stats.size} bytes are over the file size limit of ${LIMITS.fileBytes}`);
    }
    return new SourceFile(path, readFileSync(path, 'utf8'));
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw new InputError(`Cannot read ${basename(path)}: ${messageOf(error)}.`);
  }
}

function stat(path: string): FileStat | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const executable = process.platform === 'win32' || (stats.mode & ANY_RUN_BIT) !== 0;
    return { kind: kindOf(stats), size: stats.size, executable };
  } catch {
    return undefined;
  }
}

function list(folder: string): FolderEntry[] {
  const entryOf = (entry: Dirent): FolderEntry =>
    entry.isSymbolicLink()
      ? { name: entry.name, kind: stat(`${folder}/${entry.name}`)?.kind ?? 'other', isLink: true }
      : { name: entry.name, kind: kindOf(entry) };
  try {
    return readdirSync(folder, { withFileTypes: true })
      .map(entryOf)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (isAbsence(error) || codeOf(error) === 'ELOOP') return [];
    throw new InputError(`Cannot list ${basename(folder)}: ${messageOf(error)}.`);
  }
}

function realPath(path: string): string {
  try {
    return fromNative(realpathSync.native(path));
  } catch (error) {
    if (codeOf(error) === 'ELOOP' || dirname(path) === path) return path;
    const folder = realPath(dirname(path));
    const target = danglingTarget(path);
    return target === undefined ? resolve(folder, basename(path)) : realPath(resolve(folder, target));
  }
}

/** Writing to a link whose target is missing creates that target, wherever it points. */
function danglingTarget(path: string): string | undefined {
  try {
    return fromNative(readlinkSync(path));
  } catch {
    return undefined;
  }
}

const kindOf = (entry: Stats | Dirent): FileKind =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';
const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';
const isAbsence = (error: unknown): boolean => ABSENT.includes(codeOf(error));
