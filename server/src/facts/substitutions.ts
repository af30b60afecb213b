import { DOCS, type Fact } from './fact';

export const SUBSTITUTIONS_DOCS = `${DOCS}/skills#available-string-substitutions`;

export interface SubstitutionFact extends Fact {
  readonly pluginOnly?: boolean;
}

const UNESCAPED = 'It is not escaped: in a `!` command the text runs as shell code, whoever supplied it.';
const NEEDS_BRACES = 'It is not replaced without its braces.';

/** `N` stands for a number, and `name` for a name from the `arguments` field. */
export const SUBSTITUTIONS: Readonly<Record<string, SubstitutionFact>> = {
  $ARGUMENTS: {
    does: 'Becomes everything that follows the command.',
    doesNot: UNESCAPED,
    example: 'Fix issue $ARGUMENTS.',
  },
  '$ARGUMENTS[N]': {
    since: '2.1.19',
    does: 'Becomes one argument, counted from 0.',
    doesNot: UNESCAPED,
    default: 'stays as written if that argument is missing',
    example: 'Deploy to $ARGUMENTS[0].',
  },
  $N: {
    does: 'Becomes one argument, counted from 0: `$1` is the second.',
    doesNot: 'Code blocks do not protect it: a `$1` of the shell or SQL is replaced too. `\\$1` and `${1}` are not.',
    default: 'stays as written if that argument is missing',
    example: 'Deploy $0 to $1.',
  },
  $name: {
    does: 'Becomes the argument that has this name in the `arguments` field.',
    doesNot: `${UNESCAPED} With braces it is not replaced.`,
    default: 'empty if that argument is missing',
    example: 'Deploy to $environment.',
  },
  '${CLAUDE_SKILL_DIR}': {
    since: '2.1.69',
    does: 'Becomes the folder that holds this SKILL.md.',
    doesNot: `${NEEDS_BRACES} In the skill's \`hooks\` it is empty: use \`\${CLAUDE_PLUGIN_ROOT}\` there.`,
    example: 'Run `${CLAUDE_SKILL_DIR}/scripts/check.sh`.',
  },
  '${CLAUDE_PROJECT_DIR}': {
    since: '2.1.196',
    does: 'Becomes the folder in which Claude Code was started.',
    doesNot: "It is not the repository's root when Claude Code is started in a subfolder.",
    example: 'Read ${CLAUDE_PROJECT_DIR}/CHANGELOG.md.',
  },
  '${CLAUDE_SESSION_ID}': {
    since: '2.1.9',
    does: "Becomes the conversation's id.",
    doesNot: NEEDS_BRACES,
    example: 'Log to logs/${CLAUDE_SESSION_ID}.txt.',
  },
  '${CLAUDE_EFFORT}': {
    since: '2.1.120',
    does: 'Becomes the current effort level.',
    doesNot: NEEDS_BRACES,
    example: 'The effort level is ${CLAUDE_EFFORT}.',
  },
  '${CLAUDE_PLUGIN_ROOT}': {
    pluginOnly: true,
    does: "Becomes the plugin's folder. In the `hooks` of a skill outside any plugin it is the skill's folder.",
    doesNot: 'It is not replaced in the body of a skill outside a plugin.',
    example: 'Run `${CLAUDE_PLUGIN_ROOT}/scripts/check.sh`.',
  },
  '${CLAUDE_PLUGIN_DATA}': {
    pluginOnly: true,
    does: "Becomes the plugin's data folder, which outlasts updates.",
    doesNot: 'It is not replaced in a skill outside a plugin.',
    example: 'Keep notes in ${CLAUDE_PLUGIN_DATA}/notes.md.',
  },
};
