import { expect, test } from 'vitest';
import { open } from '../support/check';
import { applied, GUARD, SHIP, SHIP_TEXT } from './gates/support';

const outdated = async (files) =>
  (await (await open(files)).findings()).filter(({ rule }) => rule === 'outdated-guard');

test.each([
  [(text: string) => text.replace(/guard [\d.]+/, 'guard 0.0.1'), /from Skillgate 0\.0\.1/],
  [(text: string) => `${text}// mine\n`, /altered/],
])('restores a guard that is reported (%#)', async (change, message) => {
  const { files } = await applied({ [SHIP]: SHIP_TEXT }, SHIP, 'hook');
  const stale = { ...files, [GUARD]: change(files[GUARD]) };
  expect(await outdated(stale)).toMatchObject([{ severity: 'information', message: expect.stringMatching(message) }]);
  expect((await applied(stale, SHIP, 'update-guard')).files).toEqual(files);
});

test('a CRLF checkout is not outdated', async () => {
  const { files } = await applied({ [SHIP]: SHIP_TEXT }, SHIP, 'hook');
  expect(await outdated({ ...files, [GUARD]: files[GUARD].replaceAll('\n', '\r\n') })).toEqual([]);
});

test('needs gates', async () => {
  await expect(applied({ [SHIP]: SHIP_TEXT }, SHIP, 'update-guard')).rejects.toThrow(/no gates/);
});
