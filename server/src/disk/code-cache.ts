// Compiling a bundle takes longer than checking a few skills, so the build keeps V8's result beside it.
import { transcode } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** A bundle's text is one function. */
type Bundle = (load: NodeJS.Require, filename: string, dirname: string) => void;

/** With no cache for this text and this V8, or one that V8 rejects, the bundle is simply compiled. */
export function compileBundle(path: string, v8Flags: string): Bundle {
  const source = readFileSync(path);
  setFlagsFromString(v8Flags);
  return scriptOf(path, source, cachedCode(path, source)).runInThisContext() as Bundle;
}

/** For the build, in a process of its own: V8 takes a cache only under the flags that it was made with. */
export function writeCodeCache(path: string, v8Flags: string): void {
  const source = readFileSync(path);
  setFlagsFromString(`${v8Flags} --no-lazy`);
  const script = scriptOf(path, source);
  setFlagsFromString('--lazy');
  writeFileSync(cachePathOf(path), Buffer.concat([source, script.createCachedData()]));
}

/** V8 compares only the length of the text, so the cache starts with the text that it was made from. */
function cachedCode(path: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(cachePathOf(path));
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
