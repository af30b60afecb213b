import type Picomatch from 'picomatch/posix';

/** Loads picomatch on first use: most calls to the guard meet no glob. */
export function matchesGlob(text: string, glob: string, ignoresCase: boolean): boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const picomatch = require('picomatch/posix') as typeof Picomatch;
  return picomatch.isMatch(text, glob, { dot: true, nocase: ignoresCase });
}
