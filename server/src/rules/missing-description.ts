import { exampleSkill } from './frontmatter/example';
import type { Rule } from './rule';

export const missingDescription: Rule = {
  name: 'missing-description',
  severity: 'information',
  doc: {
    summary: 'The model may invoke the skill, and has only its first line to choose it by.',
    details: 'Add a `description` that says what the skill does and when to use it.',
    example: exampleSkill('name: deploy'),
  },
  checkSkill({ file, frontmatter }) {
    const { fate, description, modelInvocable, fields } = frontmatter;
    if (fate === 'lost' || description || !modelInvocable) return [];
    const field = fields.findLast(({ key }) => key === 'description');
    // One that is cut off, a list or a map belongs to field-ignored.
    if (field && field.value !== null && typeof field.value !== 'string') return [];
    const message = 'With no `description`, the model chooses this skill by its first line. Say when to use it.';
    return [{ file, span: field?.keySpan ?? file.lineSpan(1), message }];
  },
};
