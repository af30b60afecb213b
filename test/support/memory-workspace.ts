import { SourceFile } from '../../server/src/text/source-file';
import { ancestors, dirname, resolve } from '../../server/src/workspace/paths';
import type { Machine, Workspace } from '../../server/src/workspace/workspace';

export const ROOT = '/project';
export const HOME = '/home/user';

/** Path → text, or an object written as JSON. Paths are relative to the project; `~/` is the home folder. */
export type Files = Record<string, string | object>;

export const contentOf = (content: string | object) =>
  typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;

export const absolute = (path: string) => (path.startsWith('~/') ? HOME + path.slice(1) : resolve(ROOT, path));

export interface MemoryOptions {
  executable?: string[];
  machine?: Partial<Machine>;
}

export function memoryWorkspace(files: Files, { executable = [], machine }: MemoryOptions = {}): Workspace {
  const sources = new Map(
    Object.entries(files).map(([path, content]) => [
      absolute(path),
      new SourceFile(absolute(path), contentOf(content)),
    ]),
  );
  const folders = new Set([...sources.keys()].flatMap((path) => ancestors(dirname(path))));
  return {
    machine: {
      platform: 'linux',
      home: HOME,
      configFolder: `${HOME}/.claude`,
      managedFolder: '/etc/claude-code',
      usesUserSettings: true,
      findProgram: (name) => `/usr/bin/${name === 'sh' ? 'dash' : name}`,
      ...machine,
    },
    read: (path) => sources.get(path),
    stat(path) {
      if (folders.has(path)) return { kind: 'folder', size: 0, executable: true };
      const file = sources.get(path);
      return (
        file && { kind: 'file', size: Buffer.byteLength(file.raw), executable: executable.map(absolute).includes(path) }
      );
    },
    list: (folder) =>
      [...folders, ...sources.keys()]
        .filter((path) => path !== folder && dirname(path) === folder)
        .sort()
        .map((path) => ({ name: path.slice(path.lastIndexOf('/') + 1), kind: folders.has(path) ? 'folder' : 'file' })),
    realPath: (path) => path,
  };
}
