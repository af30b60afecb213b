import { fieldFact } from '../facts/fields';
import { exampleSkill } from './frontmatter/example';
import { ignoredHooks } from './frontmatter/hooks';
import { ignoredKeys } from './frontmatter/keys';
import { ignoredToolEntries } from './frontmatter/tool-entries';
import { ignoredValues } from './frontmatter/values';
import type { Rule } from './rule';

export const fieldIgnored: Rule = {
  name: 'field-ignored',
  severity: 'warning',
  doc: {
    summary: 'A field, tool entry or hook has no effect: it is misspelt, cut off, overridden or has a wrong value.',
    details:
      'Claude Code loads the rest and says nothing. ' +
      'It is an error for `disable-model-invocation`, `disallowed-tools` and `hooks`, since the skill then runs without that protection.',
    example: exampleSkill('description: Deploys the service.\ndisable_model_invocation: true'),
  },
  checkSkill(skill, project) {
    if (skill.frontmatter.fate === 'lost') return [];
    return [ignoredKeys, ignoredValues, ignoredToolEntries, ignoredHooks]
      .flatMap((find) => find(skill, project))
      .map(({ key, ...problem }) => ({
        ...problem,
        file: skill.file,
        severity: fieldFact(key)?.safety ? 'error' : undefined,
      }));
  },
};
