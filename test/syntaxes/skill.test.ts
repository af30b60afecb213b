import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { createRegistry } from 'vscode-tmgrammar-test/dist/common/index.js';
import { parseGrammarTestCase, runGrammarTestCase } from 'vscode-tmgrammar-test/dist/unit/index.js';
import { SUBSTITUTIONS } from '../../server/src/facts/substitutions';

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const registry = createRegistry([
  { scopeName: 'text.html.markdown', path: pathOf('markdown.json') },
  {
    scopeName: 'skillgate.injection',
    path: pathOf('../../syntaxes/skill.tmLanguage.json'),
    injectTo: ['text.html.markdown'],
  },
]);

const failuresOf = (...lines: string[]) =>
  runGrammarTestCase(registry, parseGrammarTestCase(['% SYNTAX TEST "text.html.markdown"', ...lines].join('\n')));

/** The line, and below it an assertion on the first place where `part` stands. */
function marked(line: string, part: string, scopes: string) {
  const column = line.indexOf(part);
  return `${line}\n%${column ? ' '.repeat(column - 1) + '^'.repeat(part.length) : ` <${'-'.repeat(part.length)}`} ${scopes}`;
}

const LOAD_TIME = 'string.interpolated.load-time.skill';
const SUBSTITUTION = 'variable.language.substitution.skill';
const TOOL = 'support.function.tool.skill';
const CHECKPOINT = 'keyword.control.checkpoint.skill';

it.each([
  ['Now: !`git status`', 'git status', LOAD_TIME],
  ['!`git status`', '!', 'keyword.control.load-time.skill'],
  ['- !`gh pr view $ARGUMENTS`', '$ARGUMENTS', SUBSTITUTION],
  ['Deny Bash(git push *) first', 'git push *', 'string.regexp.tool-pattern.skill'],
  ['Deny Edit(src/**) first', 'Edit', TOOL],
  ['CHECKPOINT: ask', 'CHECKPOINT', CHECKPOINT],
  ['Then STOP and ask', 'STOP', CHECKPOINT],
  ['Use AskUserQuestion', 'AskUserQuestion', CHECKPOINT],
])('colours %j', async (line, part, scope) => {
  expect(await failuresOf(marked(line, part, scope))).toEqual([]);
  expect(await failuresOf(marked(line, part, `- ${scope}`))).not.toEqual([]);
});

it('colours every substitution that ordinary text would not hold', async () => {
  const words = Object.keys(SUBSTITUTIONS).filter((word) => word !== '$N' && word !== '$name');
  const lines = words
    .map((word) => word.replace('[N]', '[0]'))
    .map((word) => marked(`See ${word}.`, word, SUBSTITUTION));
  expect(await failuresOf(...lines)).toEqual([]);
});

it('colours tool rules in frontmatter, and a `!` fence up to its end', async () => {
  const frontmatter = ['---', marked('allowed-tools: Bash(git diff *)', 'Bash', TOOL), '---'];
  const fence = [
    '```!',
    marked('git status', 'status', LOAD_TIME),
    '```',
    marked('Then text', 'text', `- ${LOAD_TIME}`),
  ];
  expect(await failuresOf(...frontmatter, ...fence)).toEqual([]);
});

it.each([
  ['Wow!`code`', 'code', `- ${LOAD_TIME}`],
  ['It costs $5', '$5', `- ${SUBSTITUTION}`],
  ['Not \\$ARGUMENTS', '$ARGUMENTS', `- ${SUBSTITUTION}`],
  ['Call Read(buffer) now', 'Read', `- ${TOOL}`],
  ['Your Skill(s)', 'Skill', `- ${TOOL}`],
  ['Set CHECKPOINT_DIR', 'CHECKPOINT', `- ${CHECKPOINT}`],
  ['CHECKPOINT is **bold**', '**bold**', 'markup.bold.markdown'],
  ['- $ARGUMENTS is **bold**', '**bold**', 'markup.bold.markdown'],
])('leaves ordinary Markdown alone in %j', async (line, part, scopes) => {
  expect(await failuresOf(marked(line, part, scopes))).toEqual([]);
});

it('leaves code blocks to their own language', async () => {
  expect(await failuresOf('```sql', marked('SELECT CHECKPOINT;', 'CHECKPOINT', `- ${CHECKPOINT}`), '```')).toEqual([]);
});
