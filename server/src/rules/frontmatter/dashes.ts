import type { Skill } from '../../skill/skill';
import { spanAt, textOf } from '../../text/span';
import type { Mend } from '../rule';
import { unsafeMend } from './mend';

export const DASHES_END_THE_BLOCK = 'Three dashes end the frontmatter wherever they stand';

export function dashesMend({ file, frontmatter: { content } }: Skill): Mend[] {
  if (!content) return [];
  const edits = Array.from(textOf(file.text, content).matchAll(/-{3,}/g), (dashes) => ({
    span: spanAt(content.start + dashes.index, dashes[0].length),
    text: '—',
  }));
  return unsafeMend('Replace the dashes with `—`', ...edits);
}
