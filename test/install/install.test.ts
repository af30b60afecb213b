import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { layOut, type Project } from '../support/cli';
import { DEPLOY, exitsOnApply, hookWith, SKILL, skillWith } from '../support/skills';

const CHECKOUT = resolve(import.meta.dirname, '../..');
const FILES = {
  [SKILL]: DEPLOY,
  '.claude/commands/ship.md': skillWith('Run `npm publish`.'),
  ...hookWith(exitsOnApply(2)),
};

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** What a clone would hold, with the changes that are not committed yet. */
function copyOfCheckout({ folder }: Project) {
  const copy = join(folder, 'source');
  const files = run(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files)
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(copy, file));
  return copy;
}

function expectToWork({ root, env }: Project, command: string) {
  const skillgate = (...args: string[]) => spawnSync(command, args, { cwd: root, env, encoding: 'utf8' });
  // The skill is covered only if the sandbox came along and simulated its hook.
  const { diagnostics } = JSON.parse(skillgate('check', '--format', 'json').stdout);
  expect(diagnostics.filter(({ severity }: { severity: string }) => severity === 'warning')).toMatchObject([
    { file: '.claude/commands/ship.md', rule: 'ungated-command' },
  ]);
  expect(skillgate('fix', '.claude/commands/ship.md', '--action', 'hook').status).toBe(0);
  expect(skillgate('check').status).toBe(0);
}

test('from npm pack', () => {
  const project = layOut(FILES);
  const source = copyOfCheckout(project);
  const archive = run(source, 'npm', 'pack', '--silent').trim().split('\n').at(-1)!;
  run(project.folder, 'npm', 'install', '--global', '--prefix', project.home, '--offline', join(source, archive));

  const installed = project.path('~/lib/node_modules/skillgate');
  expect(readdirSync(installed).toSorted()).toEqual([
    'LICENSE',
    'README.md',
    'dist',
    'docs',
    'package.json',
    'schemas',
  ]);
  expect(readdirSync(join(installed, 'dist'))).toEqual(expect.arrayContaining(['LICENSES.txt', 'server.js']));
  expectToWork(project, project.path('~/bin/skillgate'));
});

test.each([
  ['into a project', [], '~/node_modules/.bin/skillgate'],
  ['globally', ['--global', '--install-links'], '~/bin/skillgate'],
])('from a git URL, %s', (_, flags, command) => {
  const project = layOut(FILES);
  const source = copyOfCheckout(project);
  run(source, 'git', 'init');
  run(source, 'git', 'add', '.');
  run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  const url = `git+${pathToFileURL(source).href}`;
  run(project.folder, 'npm', 'install', ...flags, '--prefix', project.home, '--prefer-offline', '--no-audit', url);
  expectToWork(project, project.path(command));
});
