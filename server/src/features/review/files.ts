import { InputError } from '../../text/input-error';
import { isInside, resolve } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

export interface Unread {
  readonly path: string;
  readonly reason: string;
}

/** Unlike `walk`, this lets no `.gitignore` hide a file, and follows no link out of the folder. */
export function filesToReview(workspace: Workspace, root: string): { files: string[]; unread: Unread[] } {
  const files: string[] = [];
  const unread: Unread[] = [];
  const realRoot = workspace.realPath(root);
  const visited = new Set<string>();

  function visit(path: string, isFolder: boolean): void {
    const realPath = workspace.realPath(path);
    if (!isInside(realRoot, realPath))
      unread.push({ path, reason: `It is a link to ${realPath}, outside the folder.` });
    else if (!isFolder) files.push(path);
    else if (path !== root && path.endsWith('/node_modules')) unread.push({ path, reason: 'It holds packages.' });
    else if (!visited.has(realPath)) {
      visited.add(realPath);
      visitEntries(path);
    }
  }

  function visitEntries(folder: string): void {
    try {
      for (const { name, kind } of workspace.list(folder)) {
        if (name !== '.git') visit(resolve(folder, name), kind === 'folder');
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push({ path: folder, reason: error.message });
    }
  }

  visit(root, workspace.stat(root)?.kind === 'folder');
  return { files, unread };
}
