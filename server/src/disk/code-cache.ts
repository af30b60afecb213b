// Compiling a bundle takes longer than checking a few skills, so the build keeps V8's result beside it.
import { transcode } from 'node:buffer';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** A bundle's text is one function. */
type Bundle = (load: NodeJS.Require, filename: string, dirname: string) => void;

/** Long enough for the first diagnostics and a small audit. */
const RENEWAL_DELAY_MS = 3000;

/**
 * With no cache for this text and this V8, or one that V8 rejects, the bundle is simply compiled.
 * An editor's V8 is not the build's, so it names a file of its own, which is renewed for the next start.
 */
export function compileBundle(path: string, v8Flags: string, ownCache?: string): Bundle {
  const source = readFileSync(path);
  setFlagsFromString(v8Flags);
  const script = scriptOf(path, source, cachedCode(ownCache ?? cachePathOf(path), source));
  if (ownCache && script.cachedDataRejected !== false) {
    setTimeout(() => renew(ownCache, source), RENEWAL_DELAY_MS).unref();
  }
  return script.runInThisContext() as Bundle;
}

/** For the build, in a process of its own: V8 takes a cache only under the flags that it was made with. */
export function writeCodeCache(path: string, v8Flags: string): void {
  setFlagsFromString(v8Flags);
  writeFileSync(cachePathOf(path), cacheOf(readFileSync(path)));
}

/** By rename, so that another window never reads half of it. */
function renew(cachePath: string, source: Buffer): void {
  const draft = `${cachePath}.${process.pid}`;
  try {
    mkdirSync(dirname(cachePath), { recursive: true });
    writeFileSync(draft, cacheOf(source));
    renameSync(draft, cachePath);
  } catch (error) {
    console.error(`Skillgate starts more slowly without its cache: ${String(error)}`);
  }
}

function cacheOf(source: Buffer): Buffer {
  setFlagsFromString('--no-lazy');
  // Under the bundle's own name, V8 would hand back the script that is running, compiled only in part.
  const script = scriptOf('whole', source);
  setFlagsFromString('--lazy');
  return Buffer.concat([source, script.createCachedData()]);
}

/** V8 compares only the length of the text, so the cache starts with the text that it was made from. */
function cachedCode(cachePath: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(cachePath);
    return source.equals(cache.subarray(0, source.length)) ? cache.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

const cachePathOf = (path: string): string =>
  `${path}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;

/** V8's own UTF-8 decoder is several times slower. */
const scriptOf = (filename: string, source: Buffer, cachedData?: Buffer): Script =>
  new Script(transcode(source, 'utf8', 'utf16le').toString('utf16le'), { filename, cachedData });
