import type { Rule } from './rule';

/** The service reports it, as it reads the configuration. */
export const invalidConfig: Rule = {
  name: 'invalid-config',
  severity: 'error',
  doc: {
    summary: '`skillgate.json` is not valid.',
    details: 'Skills are checked with the default configuration, and fixes are refused, until it is mended.',
    example: {
      'skillgate.json': '{ "rules": { "ungated-command": "loud" } }\n',
      '.claude/skills/hello/SKILL.md': '---\ndescription: Greet the user\n---\nSay hello.\n',
    },
  },
};
