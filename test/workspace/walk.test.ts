import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { layOut, type Project } from '../support/cli';
import { link, openOnDisk } from '../support/disk';
import { DEPLOY } from '../support/skills';

const skillsIn = (...folders: string[]) => Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, DEPLOY]));

function walked(project: Project, from = '.') {
  const { skills } = openOnDisk(project).service.scan([project.path(from)]);
  return skills.map((path) => relative(project.root, path).replace('/SKILL.md', '')).toSorted();
}

test('hidden folders are walked; node_modules, .git and ignored folders are not', () => {
  const project = layOut({
    ...skillsIn(
      '.agents/a',
      'app/a',
      'node_modules/a',
      'app/node_modules/a',
      '.git/a',
      'build/a',
      'app/out/a',
      'out/a',
    ),
    '.gitignore': '\uFEFFbuild/\r\nAPP\r\n',
    'app/.gitignore': '/out\n',
  });
  expect(walked(project)).toEqual(['.agents/a', 'app/a', 'out/a']);
});

test.each(['.claude', '.claude/*', '.*', 'skills/', 'deploy', '*'])('a .claude ignored by %s is walked', (line) => {
  expect(walked(layOut({ ...skillsIn('.claude/skills/deploy'), '.gitignore': line }))).toEqual([
    '.claude/skills/deploy',
  ]);
});

test('ignored work trees inside .claude are not walked', () => {
  const files = skillsIn('.claude/skills/a', '.claude/worktrees/x/.claude/skills/a');
  expect(walked(layOut({ ...files, '.gitignore': '.claude/worktrees\n' }))).toEqual(['.claude/skills/a']);
});

test('the nearest .gitignore decides, up to the root of the repository', () => {
  const project = layOut({
    ...skillsIn('app/gen/a', 'app/keep/gen/a'),
    '.git/HEAD': '',
    '.gitignore': 'gen\n',
    'app/keep/.gitignore': '!gen\n',
  });
  expect(walked(project, 'app')).toEqual(['app/keep/gen/a']);
  expect(walked(project, 'app/gen')).toEqual(['app/gen/a']);
});

test('a .gitignore line that would backtrack is left out', () => {
  const deep = `${'a/'.repeat(60)}c`;
  const project = layOut({ ...skillsIn(deep, 'out/a'), '.gitignore': `${'**/a/'.repeat(15)}b\nout\n` });
  expect(walked(project)).toEqual([deep]);
});

test('a linked skill is found where Claude Code finds it, in each project that links it', () => {
  const project = layOut(skillsIn('shared/deploy'));
  for (const app of ['api', 'cms']) link(project, `${app}/.claude/skills/deploy`, project.path('shared/deploy'));
  link(project, 'other', 'api/.claude/skills');
  expect(walked(project)).toEqual(['api/.claude/skills/deploy', 'cms/.claude/skills/deploy']);
});

test('loops of links end', () => {
  const project = layOut(skillsIn('.claude/skills/a', '.claude/skills/b'));
  link(project, '.claude/skills/self', 'self');
  link(project, '.claude/skills/a/up', '../..');
  link(project, '.claude/skills/a/root', '/');
  link(project, 'x/y', '../y');
  link(project, 'y/x', '../x');
  link(project, 'y/.claude', '../x');
  expect(walked(project)).toEqual(['.claude/skills/a', '.claude/skills/b']);
});
