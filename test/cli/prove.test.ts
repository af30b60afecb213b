import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST, layOut, skillgate, type Project } from '../support/cli';
import { DEPLOY, hookWith, OPAQUE_HOOK, SCRIPT, SKILL } from '../support/skills';

const withOpaqueHook = (script = OPAQUE_HOOK) => layOut({ [SKILL]: DEPLOY, ...hookWith(script) });
const coverage = (project: Project) =>
  skillgate(project, 'audit', '--format', 'json').json().skills[0].commands[0].coverage;
const hasRun = (project: Project) => existsSync(project.path('~/ran'));

const answer = ({ root, env }: Project, input: string) =>
  spawnSync(process.execPath, [join(DIST, 'cli.js'), 'prove', SKILL], { cwd: root, env, input, encoding: 'utf8' });

test.each(['', '\n', 'no\n', 'yesterday\n'])('it shows the hook, and runs nothing on %j', (input) => {
  const project = withOpaqueHook();
  const { status, stdout } = answer(project, input);
  expect(stdout).toMatch(/This will run:\n\nsh "\$CLAUDE_PROJECT_DIR\/.claude\/hooks\/guard.sh"/);
  expect([status, hasRun(project)]).toEqual([2, false]);
});

test('a yes settles an unknown verdict, until the hook is edited', () => {
  const project = withOpaqueHook();
  expect([coverage(project), hasRun(project)]).toEqual(['unknown', false]);
  expect(answer(project, 'Y\r\n')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/SKILL.md:6 .*: blocked/),
  });
  expect([coverage(project), hasRun(project)]).toEqual(['blocked', true]);
  project.write(SCRIPT, `${OPAQUE_HOOK}# edited\n`);
  expect(coverage(project)).toBe('unknown');
});

test('it exits 1 if the hook lets the command through', () => {
  const project = withOpaqueHook(OPAQUE_HOOK.replace('apply', 'delete'));
  expect(skillgate(project, 'prove', SKILL, '--yes')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/: none/),
  });
});

test('with no hook there is nothing to run', () => {
  expect(answer(layOut({ [SKILL]: DEPLOY }), '')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/nothing to run/),
  });
});
