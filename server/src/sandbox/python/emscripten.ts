/** The part of Emscripten's `FS` that is used. */
export interface EmscriptenFiles {
  readonly root: Node;
  readonly streams: Stream[];
  readonly ErrnoError: new (errno: number) => Error;
  createNode(parent: Node, name: string, mode: number): Node;
  destroyNode(node: Node): void;
  getPath(node: Node): string;
  lookupPath(path: string): { node: Node };
  chdir(path: string): void;
}

export interface Node {
  readonly id: number;
  name: string;
  mode: number;
  node_ops: object;
  stream_ops: object;
}

export interface Stream {
  readonly node: Node;
  readonly position: number;
  readonly flags: number;
  stream_ops: object;
  content?: Buffer;
}

export type Transfer = (stream: Stream, memory: Int8Array, offset: number, length: number, position: number) => number;

export const view = (memory: Int8Array, offset: number, length: number): Buffer =>
  Buffer.from(memory.buffer, memory.byteOffset + offset, length);
