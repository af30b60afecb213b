import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SANDBOX_LIMITS } from './limits';
import type { Simulation } from './simulation';

export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

export type Imports = Record<string, Record<string, unknown>>;

export interface Instance {
  readonly exports: { readonly memory: Memory };
}

/** Node's own types leave WebAssembly out. */
export const { WebAssembly: Wasm } = globalThis as unknown as {
  WebAssembly: {
    Module: new (bytes: Uint8Array) => object;
    Instance: new (module: object, imports: Imports) => Instance;
    Memory: new (pages: { initial: number; maximum: number }) => Memory;
  };
};

const PAGE_BYTES = 65_536;

/** A file that the build put beside the worker. */
export const asset = (name: string): Buffer => readFileSync(join(__dirname, name));

/** An interpreter would pass a refusal on to the hook, which could catch it. So a refusal ends the simulation. */
export function limitGrowth(memory: Memory, { giveUp }: Simulation): Memory {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) =>
    memory.buffer.byteLength + pages * PAGE_BYTES > SANDBOX_LIMITS.interpreterBytes
      ? giveUp('it needs more memory than a simulation may use')
      : grow(pages);
  return memory;
}
