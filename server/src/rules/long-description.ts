import { LISTING_CHARACTERS } from '../facts/fields';
import { textValue } from '../skill/frontmatter/values';
import { exampleSkill } from './frontmatter/example';
import type { Rule } from './rule';

/** What Claude Code puts between the two fields. */
const JOINT = ' - ';

export const longDescription: Rule = {
  name: 'long-description',
  severity: 'information',
  doc: {
    summary: 'The model sees only the start of the description.',
    details: 'Claude Code cuts `description` and `when_to_use` together at 1,536 characters. Move details to the body.',
    example: exampleSkill(
      `description: >\n${'  Deploys the service to one more region of the many that it runs in.\n'.repeat(24).trimEnd()}`,
    ),
  },
  checkSkill({ file, frontmatter }) {
    const { description = '', modelInvocable, fields } = frontmatter;
    const whenToUse = textValue(fields.findLast(({ key }) => key === 'when_to_use')?.value);
    const excess = (whenToUse ? description + JOINT + whenToUse : description).length - LISTING_CHARACTERS;
    if (excess <= 0 || !modelInvocable) return [];
    const span = frontmatter.spanOf([description.length > LISTING_CHARACTERS ? 'description' : 'when_to_use'], 'key');
    const message = `Claude Code cuts the description at 1,536 characters, so the model never sees the last ${excess}. Shorten it.`;
    return [{ file, span: span ?? file.lineSpan(1), message }];
  },
};
