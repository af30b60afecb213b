import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { HookCall } from '../coverage/hook-run';
import { LIMITS } from '../text/limits';
import { basename, dirname, fromNative, isAbsolute, isInside, resolve } from '../workspace/paths';

const SCRIPT = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|ps1|jq|awk)$/;
const SETTING = /\.(json|ya?ml|toml|txt|conf|cfg|ini|env)$/;
const MODULE_ENDINGS = ['', '.py', '.js', '.cjs', '.ts', '/index.js', '/__init__.py'];
const MOST_FILES = 500;

export const isScript = (path: string): boolean => SCRIPT.test(path);

/**
 * The files that a hook may depend on, found without running it: those that its command names, those that they name
 * in turn, and the scripts and settings beside them. Too many only makes a proof lapse early.
 */
export function hookFiles(call: HookCall, known: readonly string[]): string[] {
  const roots = [...new Set([call.cwd, ...Object.values(call.env), ...call.readable, fromNative(homedir())])].filter(
    isAbsolute,
  );
  const isOwn = (path: string): boolean => call.readable.some((folder) => isInside(folder, path));
  const words = [call.command, ...(call.args ?? [])];
  const line = words.join(' ');
  const started = [
    ...words.filter((word) => word.includes('/')).map((word) => resolve(call.cwd, word)),
    ...namedFiles(line, roots),
    ...wordsOf(line).flatMap((word) => (word.includes('/') ? resolve(call.cwd, word.replace(/^\/+/, '')) : [])),
  ].filter((path) => isFile(path) || isOwn(path));
  const files = new Set([...started, ...known]);
  for (const path of files) {
    if (files.size > MOST_FILES) break;
    const text = smallText(path);
    if (
      text === undefined ||
      text.includes('\0') ||
      !(isScript(path) || !basename(path).includes('.') || started.includes(path))
    )
      continue;
    const folder = dirname(path);
    const isNear = (named: string): boolean =>
      isOwn(named) || isInside(folder, named) || (isFile(named) && (isScript(named) || SETTING.test(named)));
    for (const other of [...namedFiles(text, [folder, ...roots]).filter(isNear), ...neighbours(folder)])
      files.add(other);
  }
  return [...files];
}

const wordsOf = (text: string): string[] => [...new Set(text.replace(/\$\w+/g, ' ').match(/[\w.@/-]+/g))];

/** Each word is tried as a path and as a module. A missing script or setting counts too: it may appear later. */
function namedFiles(text: string, folders: readonly string[]): string[] {
  return wordsOf(text).flatMap((word) => {
    const tail = word.replace(/^\/+/, '');
    const places = [...folders.map((folder) => resolve(folder, tail)), ...(tail === word ? [] : [word])];
    if (isScript(word) || SETTING.test(word)) return places;
    const asModule = resolve(folders[0] ?? '', tail.replaceAll('.', '/'));
    return [...places, asModule].flatMap((place) => MODULE_ENDINGS.map((ending) => place + ending)).filter(isFile);
  });
}

const neighbours = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => isScript(name) || SETTING.test(name))
    .map((name) => resolve(folder, name));

/** Changes when the file's content or run bit does. */
export function fingerprint(path: string, unsavedText?: string): string {
  const stats = statsOf(path);
  if (!stats?.isFile()) return stats ? 'not a file' : 'missing';
  if (stats.size > LIMITS.fileBytes) return `${stats.size} bytes at ${stats.mtimeMs}`;
  return `${stats.mode & 0o111} ${digest(unsavedText ?? smallText(path) ?? '')}`;
}

export function digest(text: string): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Loading it at start-up would slow every check.
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  return createHash('sha256').update(text).digest('hex');
}

const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;

function smallText(path: string): string | undefined {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > LIMITS.fileBytes) return undefined;
  return unlessRefused(() => readFileSync(path, 'utf8'));
}

const statsOf = (path: string): Stats | undefined => unlessRefused(() => statSync(path, { throwIfNoEntry: false }));

/** Words are only guesses at paths: some are too long, lead through a file, or name what the user may not read. */
function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
