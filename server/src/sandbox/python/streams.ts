import { drain, type Process } from '../simulation';
import { type EmscriptenFiles, type Transfer, view } from './emscripten';

/** Emscripten's own three streams are terminals, which a hook's are not. */
export function connectStreams(
  FS: EmscriptenFiles,
  process: Process,
  output: Record<'stdout' | 'stderr', Buffer[]>,
): void {
  let input = Buffer.alloc(0);
  const readInput: Transfer = (_, memory, offset, length) => {
    if (!input.length) input = Buffer.from(drain(process.stdin));
    const count = input.copy(view(memory, offset, length));
    input = input.subarray(count);
    return count;
  };
  const writeTo =
    (chunks: Buffer[]): Transfer =>
    (_, memory, offset, length) => {
      process.simulation.spend(length);
      chunks.push(Buffer.from(view(memory, offset, length)));
      return length;
    };
  const standard = [{ read: readInput }, { write: writeTo(output.stdout) }, { write: writeTo(output.stderr) }];
  standard.forEach((stream_ops, descriptor) =>
    Object.assign(FS.streams[descriptor] ?? {}, { stream_ops, tty: undefined, seekable: false }),
  );
}
