import { expect, test } from 'vitest';
import { applied, rulesIn, SETTINGS, SHIP, SHIP_TEXT } from './gates/support';

const PROJECT = { [SHIP]: SHIP_TEXT };

test('adds rules that cover the commands, and no guard', async () => {
  const { files, json } = await applied(PROJECT, SHIP, 'permission');
  expect(Object.keys(files)).toEqual([SHIP, SETTINGS]);
  expect(Object.keys(json(SETTINGS).permissions)).toEqual(['ask']);
  expect(await rulesIn(files)).not.toContain('unenforced-checkpoint');
  expect((await applied(files, SHIP, 'permission', { line: 5 })).files).toEqual(files);
});

test('appends to the rules that are there', async () => {
  const files = { ...PROJECT, [SETTINGS]: { permissions: { deny: ['WebFetch'] } } };
  const [first, ...added] = (await applied(files, SHIP, 'permission', { line: 9, decision: 'deny' })).json(SETTINGS)
    .permissions.deny;
  expect(first).toBe('WebFetch');
  expect(added[0]).toMatch(/^Bash\(.*git.*push/);
});

test('cannot be limited to a skill', async () => {
  await expect(applied(PROJECT, SHIP, 'permission', { scope: 'skill' })).rejects.toThrow(/holds everywhere/);
});
