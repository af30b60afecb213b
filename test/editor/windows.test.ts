import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { layOut } from '../support/cli';
import { sessionOn } from './session';
import { eventually, textOf } from './workbench';

const SKILL = '---\ndescription: Deploy\n---\n\nConfirm with the user first.\n\nRun `kubectl apply -f k8s/`.\n';
const DEPLOY = '.claude/skills/deploy/SKILL.md';
const hook = { type: 'command', command: 'bash "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"' };

const project = layOut(
  {
    [DEPLOY]: SKILL,
    '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] } },
    // The simulator has no perl, so only a proof can tell.
    '.claude/hooks/guard.sh': `touch "$HOME/hook-ran"\nperl -ne 'exit 2 if /kubectl.*apply/'\n`,
    [`../open/${DEPLOY}`]: SKILL,
    [`../ruled/${DEPLOY}`]: SKILL,
    '../ruled/.claude/settings.json': { permissions: { deny: ['Bash(kubectl apply *)'] } },
    '../both.code-workspace': { folders: [{ path: 'open' }, { path: 'ruled' }] },
  },
  { keep: true },
);
const { page, user, openWindow } = await sessionOn(project, { trusted: false });
const hookHasRun = () => existsSync(project.path('~/hook-ran'));

test('each root of a workspace is judged by its own settings', async () => {
  await openWindow({ workspace: project.path('../both.code-workspace') }, project.path(`../open/${DEPLOY}`));
  await eventually(user.lenses).toBe('Not enforced: nothing stops kubectl apply');
  await eventually(() => textOf(page.locator('.statusbar'))).toContain('1 open');
  await user.open(project.path(`../ruled/${DEPLOY}`), 'kubectl apply');
  await eventually(user.lenses).toBe('Enforced: Claude Code blocks kubectl apply');
});

test('a lone file is checked against its project', async () => {
  await openWindow({}, project.path(`../open/${DEPLOY}`));
  await eventually(user.lenses).toBe('Not enforced: nothing stops kubectl apply');
  project.write('../open/.claude/settings.json', { permissions: { ask: ['Bash(kubectl apply *)'] } });
  await eventually(user.lenses).toBe('Enforced: Claude Code asks before kubectl apply');
});

test('Restricted Mode checks skills, and offers no proof', async () => {
  await openWindow({ folder: project.root }, project.path(DEPLOY));
  await eventually(() => textOf(page.locator('.statusbar'))).toContain('Restricted Mode');
  await eventually(user.lenses).toContain('Not known to be enforced');
  await user.openMenu('kubectl apply', 'Add a hook');
  expect(await user.menu()).not.toContain('Prove');
  expect(hookHasRun()).toBe(false);
});

test('once trusted, a proof shows what will run and settles the verdict', async () => {
  await user.command('Manage Workspace Trust');
  await page
    .getByRole('button', { name: /^Trust,|^Trust$/ })
    .first()
    .click();
  await eventually(() => textOf(page.locator('.statusbar'))).not.toContain('Restricted Mode');
  await page.keyboard.press('Escape');
  await user.open('deploy/SKILL.md', 'kubectl apply');
  await user.fix('kubectl apply', 'Prove');
  const dialog = page.locator('.monaco-dialog-box');
  await eventually(() => textOf(dialog)).toContain('.claude/hooks/guard.sh');
  expect(hookHasRun()).toBe(false);
  await user.screenshot('prove');
  await dialog.getByRole('button', { name: 'Run' }).click();
  await eventually(user.lenses).toBe('Enforced: Claude Code blocks kubectl apply');
  expect(hookHasRun()).toBe(true);
});
