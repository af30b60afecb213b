import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { RULES } from '../../server/src/rules';
import { layOut, skillgate } from '../support/cli';
import { DENIED, DEPLOY, exitsOnApply, hookWith, SCRIPT, SETTINGS, SKILL, skillWith } from '../support/skills';

const placesOf = (result: ReturnType<typeof skillgate>) =>
  result.json().diagnostics.map(({ file, rule }: { file: string; rule: string }) => `${file} ${rule}`);

test('check prints a finding as JSON, counting from 1', () => {
  const result = skillgate(layOut({ [SKILL]: DEPLOY }), 'check', '--format', 'json');
  expect(result).toMatchObject({ status: 1, stderr: '' });
  expect(result.json().diagnostics).toEqual([
    {
      file: SKILL,
      line: 6,
      column: 11,
      endLine: 6,
      endColumn: 32,
      rule: 'unenforced-checkpoint',
      severity: 'warning',
      message: expect.stringContaining('Only the text on line 4'),
      related: [{ file: SKILL, line: 4, message: 'The checkpoint.' }],
    },
  ]);
});

test('check draws the carets under wide characters, and shows no escape sequence', () => {
  const { stdout } = skillgate(layOut({ [SKILL]: skillWith('世界\u001B Run `npm publish`.') }), 'check');
  expect(stdout).toContain('     4 | 世界\uFFFD Run `npm publish`.\n       |            ^^^^^^^^^^^\n');
  expect(stdout).toMatch(/Checked 1 skill: 1 warning.\n$/);
});

test.each([
  ['Run `git push origin main`.', [0, 0, 0]],
  ['Run `npm publish`.', [1, 0, 0]],
  ['State: !`npm publish`', [1, 1, 0]],
])('check exits by --fail-on: %s', (body, codes) => {
  const project = layOut({ [SKILL]: skillWith(body) });
  const flags = [[], ['--fail-on', 'error'], ['--fail-on=never']];
  expect(flags.map((flag) => skillgate(project, 'check', ...flag).status)).toEqual(codes);
});

test('one call spans projects, each with its own settings', () => {
  const project = layOut({ [`a/${SKILL}`]: DEPLOY, [`b/${SKILL}`]: DEPLOY, [`a/${SETTINGS}`]: DENIED });
  expect(placesOf(skillgate(project, 'check', '--format', 'json', '.', 'b'))).toEqual([
    `b/${SKILL} unenforced-checkpoint`,
  ]);
});

test('user settings count, from CLAUDE_CONFIG_DIR too, unless --no-user-settings is given', () => {
  const project = layOut({ [SKILL]: DEPLOY, '~/.claude/settings.json': DENIED, '~/work/settings.json': '{,}' });
  expect(skillgate(project, 'check').status).toBe(0);
  expect(skillgate(project, 'check', '--no-user-settings').status).toBe(1);
  Object.assign(project.env, { CLAUDE_CONFIG_DIR: project.path('~/work') });
  expect(placesOf(skillgate(project, 'check', '--format', 'json', '.', project.path('~/work')))).toEqual([
    '../home/work/settings.json invalid-settings',
    `${SKILL} unenforced-checkpoint`,
  ]);
});

test("a named settings file brings the findings in its hooks' scripts, and a named skill only its own", () => {
  const project = layOut({ [SKILL]: DEPLOY, ...hookWith(exitsOnApply(1)) });
  expect(placesOf(skillgate(project, 'check', '--format', 'json', SETTINGS))).toEqual([`${SCRIPT} ineffective-hook`]);
  expect(placesOf(skillgate(project, 'check', '--format', 'json', SKILL))).toEqual([`${SKILL} unenforced-checkpoint`]);
});

test('audit prints each command with its coverage as JSON', () => {
  const result = skillgate(layOut({ [SKILL]: DEPLOY }), 'audit', '--format', 'json');
  const command = { line: 6, text: 'kubectl apply -f k8s/', kind: 'deploy', checkpoint: 4, coverage: 'none' };
  expect(result.status).toBe(0);
  expect(result.json().skills).toMatchObject([
    { file: SKILL, name: 'deploy', modelInvocable: true, layer: 'text', commands: [command] },
  ]);
});

test.each([
  ['', /Name a command/],
  ['toString', /no command "toString"/],
  ['check missing', /missing does not exist/],
  ['check --format xml', /--format must be .*not "xml"/],
  ['check --fail-on', /--fail-on/],
  ['check --quiet', /--quiet/],
  ['explain nothing', /no rule "nothing"/],
  ['fix --line 6', /--line needs --action/],
  ['fix --action hook', /exactly one skill file/],
  [`fix ${SKILL} --action wish`, /--action must be/],
  [`fix ${SKILL} --action hook --line 0`, /must be a line number/],
  [`fix ${SKILL} --action hook --line 2`, /Line 2 holds no destructive command/],
  [`fix ${SKILL} --action hook --line 7`, /no line 7/],
  [`fix ${SKILL} --action hook --path 'src/**'`, /--path needs --action step-gate/],
  ['fix README.md --action hook', /README.md is not a skill/],
  ['prove README.md', /README.md is not a skill/],
])('"%s" cannot run, and says why', (args, message) => {
  const result = skillgate(layOut({ [SKILL]: DEPLOY, 'README.md': '' }), ...args.split(' ').filter(Boolean));
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('there is a version, help for each command, and an explanation of each rule', () => {
  const project = layOut({});
  expect(skillgate(project, '--version').stdout).toBe(`${version}\n`);
  const names = skillgate(project, '--help').stdout.match(/(?<=^ {2})\w+/gm)!;
  expect(names).toEqual(expect.arrayContaining(['check', 'audit', 'fix', 'review', 'prove', 'explain', 'lsp']));
  for (const name of names) expect(skillgate(project, name, '--help').stdout).toContain(`skillgate ${name}`);
  expect(skillgate(project, 'explain').stdout.match(/^\S+/gm)).toEqual(RULES.map(({ name }) => name));
  expect(skillgate(project, 'explain', 'Ungated-Command').stdout).toMatch(/^## ungated-command\n.*terraform destroy/s);
});
