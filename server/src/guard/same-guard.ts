import type { SourceFile } from '../text/source-file';

/** Whether a file holds this guard. Editors add a line end to a new file, or drop its last one. */
export const holdsGuard = (file: SourceFile | undefined, guardText: string): boolean =>
  file?.text.trimEnd() === guardText.trimEnd();
