import { applyEdits } from '../../../server/src/text/edits';
import { textOf } from '../../../server/src/text/span';
import { open } from '../../support/check';
import { absolute, type Files } from '../../support/memory-workspace';

export const SKILL = '.claude/skills/deploy/SKILL.md';

export const block = (fields: string, body = 'Body\n') => `---\n${fields}\n---\n${body}`;

/** What one rule finds in a skill: the words that it marks, and the file after its first mend. */
export function found(name: string, text: string, others: Files = {}, path = SKILL) {
  return open({ [path]: text, ...others })
    .findings(path)
    .filter(({ rule, file }) => rule === name && file.path === absolute(path))
    .map(({ file, span, severity, message, mends: [mend] = [] }) => ({
      on: textOf(file.text, span),
      severity,
      message,
      mended: mend && applyEdits(file, mend.edits),
      safe: mend?.safe,
    }));
}
