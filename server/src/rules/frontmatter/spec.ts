import { FIELDS } from '../../facts/fields';
import { lookUp } from '../../facts/fact';
import type { Field } from '../../skill/frontmatter/frontmatter';
import { isRecord } from '../../skill/frontmatter/yaml';
import type { Skill } from '../../skill/skill';
import { quoted } from '../../text/wording';
import type { Problem } from '../rule';

const MAX_NAME = 64;
const MAX_LENGTHS: Readonly<Record<string, number>> = { description: 1024, compatibility: 500 };

/** Where the frontmatter breaks the Agent Skills spec. */
export function specProblems({ file, frontmatter, place }: Skill): Problem[] {
  const fields = frontmatter.fields.filter(({ value }) => value !== undefined);
  const missing = ['name', 'description']
    .filter((key) => !fields.some((field) => field.key === key))
    .map((key) => ({ file, span: file.lineSpan(1), message: `The Agent Skills spec requires \`${key}\`. Add it.` }));
  return missing.concat(
    fields.flatMap((field) => {
      const fact = lookUp(FIELDS, field.key);
      if (!fact?.portable) {
        const action = fact ? 'Only Claude Code honours it.' : 'Move it under `metadata`.';
        const message = `${quoted(field.key)} is not in the Agent Skills spec, so an upload to claude.ai is rejected. ${action}`;
        return { file, span: field.keySpan, message };
      }
      const wanted = unmetDemand(field, place.name);
      const message = `The Agent Skills spec wants ${quoted(field.key)} to be ${wanted}, and other tools may reject the skill.`;
      return wanted ? { file, span: field.valueSpan, message } : [];
    }),
  );
}

function unmetDemand({ key, value }: Field, folder: string): string | undefined {
  const text = typeof value === 'string' ? value : '';
  const maxLength = lookUp(MAX_LENGTHS, key);
  if (maxLength) return text && [...text].length <= maxLength ? undefined : `text of 1 to ${maxLength} characters`;
  if (key === 'metadata') {
    const isTextMap = isRecord(value) && Object.values(value).every((inner) => typeof inner === 'string');
    return isTextMap ? undefined : 'a map from text to text';
  }
  if (key === 'allowed-tools') {
    return text && !text.replace(/\([^()]*\)/g, '').includes(',') ? undefined : 'one text with spaces between entries';
  }
  if (key !== 'name') return undefined;
  if (text.length > MAX_NAME || !/^[a-z\d]+(?:-[a-z\d]+)*$/.test(text)) {
    return `1 to ${MAX_NAME} lower-case letters, digits and single inner hyphens`;
  }
  return text === folder ? undefined : `the folder's name, ${quoted(folder)}`;
}
