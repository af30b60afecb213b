import { host, lacking, partial } from './host';

const latin1 = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

/** Stands for Buffer. */
export class Bytes extends Uint8Array {
  override toString(encoding: BufferEncoding = 'utf8', start?: number, end?: number): string {
    return host('recode', latin1(this.subarray(start, end)), 'latin1', encoding);
  }
}

export function bytesOf(value: string | ArrayLike<number>, encoding: BufferEncoding = 'utf8'): Bytes {
  if (typeof value !== 'string') return new Bytes(value);
  return new Bytes(Array.from(host('recode', value, encoding, 'latin1'), (character) => character.charCodeAt(0)));
}

export const textOf = (data: unknown): string => (data instanceof Uint8Array ? bytesOf(data).toString() : String(data));

function concat(parts: Uint8Array[]): Bytes {
  if (!parts.every((part) => part instanceof Uint8Array)) throw new TypeError('The "list" argument must hold Buffers');
  return new Bytes(parts.flatMap((part) => [...part]));
}

for (const name of ['write', 'copy', 'equals', 'compare', 'includes', 'indexOf', 'toJSON']) {
  Object.defineProperty(Bytes.prototype, name, { value: () => lacking(`Buffer.${name}`) });
}

export const buffer = partial('Buffer', {
  from: bytesOf,
  concat,
  alloc: (size: number) => new Bytes(size),
  byteLength: (text: string) => bytesOf(text).length,
  isBuffer: (value: unknown) => value instanceof Bytes,
  [Symbol.hasInstance]: (value: unknown) => value instanceof Bytes,
});
