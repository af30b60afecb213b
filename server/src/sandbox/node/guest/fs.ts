import { type Bytes, bytesOf, textOf } from './bytes';
import { host, lacking, partial } from './host';
import { schedule } from './loop';

type Path = string | { href: string };
type Encoding = BufferEncoding | { encoding?: BufferEncoding; flag?: string };

const pathOf = (path: Path): string => (typeof path === 'string' ? path : host('pathOfUrl', path.href));
const encodingOf = (options?: Encoding): BufferEncoding | undefined =>
  typeof options === 'string' ? options : options?.encoding;

function missing(path: Path): never {
  throw Object.assign(new Error(`ENOENT: no such file or directory, stat '${pathOf(path)}'`), { code: 'ENOENT' });
}

function readFile(path: Path | number, options?: Encoding): string | Bytes {
  const bytes = typeof path === 'number' ? bytesOf(host('stdin')) : bytesOf(host('read', pathOf(path)), 'latin1');
  const encoding = encodingOf(options);
  return encoding ? bytes.toString(encoding) : bytes;
}

function writeFile(path: Path | number, data: string | Uint8Array, options?: Encoding, flag = 'w'): void {
  if (typeof data !== 'string' && !(data instanceof Uint8Array))
    throw new TypeError('The "data" argument must be a string or a Buffer');
  if (typeof path === 'number') {
    const opened = descriptors[path];
    return opened ? writeFile(opened, data, undefined, 'a') : host('print', path, textOf(data));
  }
  const chosen = (typeof options === 'object' && options.flag) || flag;
  if (chosen !== 'w' && chosen !== 'a') lacking(`the flag ${chosen}`);
  host(chosen === 'a' ? 'append' : 'write', pathOf(path), bytesOf(data, encodingOf(options)).toString('latin1'));
}

/** The files that are open for writing, by descriptor. */
const descriptors: (Path | undefined)[] = [undefined, undefined, undefined];

function openSync(path: Path, flag = 'r'): number {
  writeFile(path, '', { flag });
  return descriptors.push(path) - 1;
}

function stat(path: Path, options?: { throwIfNoEntry?: boolean }, follows = true): object | undefined {
  const found = host('stat', pathOf(path), follows);
  if (!found) return options?.throwIfNoEntry === false ? undefined : missing(path);
  const { kind, mode, size, modified } = found;
  const kinds = {
    isFile: () => kind === 'file',
    isDirectory: () => kind === 'folder',
    isSymbolicLink: () => kind === 'link',
  };
  return partial('fs.Stats', { ...kinds, mode, size, mtimeMs: modified, mtime: new Date(modified) });
}

function readdir(path: Path, options?: { withFileTypes?: boolean; recursive?: boolean }): unknown[] {
  if (options?.recursive) lacking('a recursive readdir');
  const names = host('list', pathOf(path));
  const described = (name: string): object => Object.assign(stat(`${pathOf(path)}/${name}`, {}, false) ?? {}, { name });
  return options?.withFileTypes ? names.map(described) : names;
}

const exists = (path?: Path): boolean => Boolean(path && host('stat', pathOf(path), true));
const remove = (path: Path): void => host('remove', pathOf(path));

const OPERATIONS = {
  readFile,
  writeFile,
  appendFile: (path: Path, data: string, options?: Encoding) => writeFile(path, data, options, 'a'),
  stat,
  lstat: (path: Path, options?: object) => stat(path, options, false),
  readdir,
  access: (path: Path, mode = 0) => void (mode & 3 ? lacking('a test of access rights') : stat(path)),
  realpath: (path: Path) => stat(path) && host('realpath', pathOf(path)),
  mkdir: (path: Path, options?: { recursive?: boolean }) =>
    host('makeFolder', pathOf(path), Boolean(options?.recursive)),
  unlink: remove,
  rm: (path: Path, options?: { force?: boolean }) => (options?.force && !exists(path) ? undefined : remove(path)),
  rename(from: Path, to: Path) {
    writeFile(to, readFile(from));
    remove(from);
  },
};

type Operation = (...args: unknown[]) => unknown;

const inStyle = (suffix: string, style: (operation: Operation) => Operation): object =>
  Object.fromEntries(
    Object.entries(OPERATIONS).map(([name, operation]) => [name + suffix, style(operation as Operation)]),
  );

const promising =
  (operation: Operation) =>
  (...args: unknown[]) =>
    new Promise((resolve) => schedule(resolve)).then(() => operation(...args));

const callingBack =
  (operation: Operation) =>
  (...args: unknown[]): void => {
    const done = args.pop() as Operation;
    promising(operation)(...args).then(
      (value) => schedule(() => done(null, value)),
      (error: unknown) => schedule(() => done(error)),
    );
  };

let unread: Bytes | undefined;

function readSync(descriptor: number, target: Uint8Array, offset: unknown = 0, length?: number): number {
  if (descriptor !== 0 || typeof offset !== 'number') return lacking('fs.readSync on a file');
  unread ??= bytesOf(host('stdin'));
  const part = unread.subarray(0, length ?? target.length - offset);
  target.set(part, offset);
  unread = bytesOf(unread.subarray(part.length));
  return part.length;
}

export const promises = partial('fs.promises', inStyle('', promising));

export const fs = {
  ...inStyle('Sync', (operation) => operation),
  ...inStyle('', callingBack),
  existsSync: exists,
  readSync,
  openSync,
  closeSync: () => undefined,
  writeSync: (descriptor: number, data: string) => writeFile(descriptor, data),
  constants: partial('fs.constants', { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 }),
  promises,
};
