import type { Finding } from '../rules/rule';
import type { TextEdit } from '../text/edits';
import type { SourceFile } from '../text/source-file';
import { overlaps } from '../text/span';
import type { Plan } from './action';

/** The mends that change no permission and no meaning. Of two that touch, the later waits for the next run. */
export function safeMends(findings: readonly Finding[]): Plan {
  const editsByFile = new Map<SourceFile, TextEdit[]>();
  const notice: string[] = [];
  for (const { file, rule, mends } of findings) {
    const mend = mends?.find(({ safe }) => safe);
    const edits = editsByFile.get(file) ?? [];
    if (!mend || mend.edits.some(({ span }) => edits.some((edit) => overlaps(edit.span, span)))) continue;
    editsByFile.set(file, [...edits, ...mend.edits]);
    notice.push(`${rule}: ${mend.title}.`);
  }
  return { changes: [...editsByFile].map(([file, edits]) => ({ kind: 'edit', file, edits })), notice };
}
