import { expect, test } from 'vitest';
import { layOut } from '../support/cli';
import { startServer } from '../support/lsp-client';
import { DENIED, DEPLOY, exitsOnApply, hookWith, SCRIPT, SETTINGS, SKILL, skillWith } from '../support/skills';

const OPEN = ['unenforced-checkpoint'];

test('findings follow the buffer, with its version, and go when it closes', async () => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY }));
  client.open(SKILL);
  expect(await client.diagnostics(SKILL)).toMatchObject([
    {
      code: 'unenforced-checkpoint',
      severity: 2,
      range: { start: { line: 5, character: 10 }, end: { line: 5, character: 31 } },
      relatedInformation: [{ location: { uri: client.uriOf(SKILL), range: { start: { line: 3 } } } }],
    },
  ]);
  client.type(SKILL, skillWith('Run `npm publish`.'));
  expect(await client.diagnostics(SKILL)).toMatchObject([{ code: 'ungated-command' }]);
  client.close(SKILL);
  expect(await client.diagnostics(SKILL)).toEqual([]);
});

test('a skill that was never saved, outside any workspace folder, is checked', async () => {
  const client = await startServer(layOut({}), { folders: [] });
  const file = 'my notes/世界 #1/SKILL.md';
  client.open(file, DEPLOY);
  expect(await client.diagnostics(file)).toMatchObject([{ code: 'unenforced-checkpoint' }]);
});

test.each([
  [SETTINGS, DENIED],
  ['.claude/settings.local.json', DENIED],
  ['~/.claude/settings.json', DENIED],
  ['skillgate.json', { ignore: ['.claude'] }],
])('%s reaches an open skill as it comes and goes', async (file, content) => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY }));
  client.open(SKILL);
  await client.diagnostics(SKILL, OPEN);
  client.write(file, content);
  await client.diagnostics(SKILL, []);
  client.write(file);
  expect(await client.diagnostics(SKILL, OPEN)).toHaveLength(1);
  await client.message('workspace/codeLens/refresh');
});

test('user settings can be left out', async () => {
  const project = layOut({ [SKILL]: DEPLOY, '~/.claude/settings.json': DENIED });
  const client = await startServer(project, { options: { userSettings: false } });
  client.open(SKILL);
  expect(await client.diagnostics(SKILL)).toHaveLength(1);
});

test.each([true, false])('settings protect only once they are saved (watching: %s)', async (watches) => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY, [SETTINGS]: {} }), { watches });
  client.open(SKILL);
  client.open(SETTINGS);
  client.type(SETTINGS, JSON.stringify(DENIED));
  await client.diagnostics(SETTINGS);
  client.type(SKILL, `${DEPLOY}\n`);
  expect(await client.diagnostics(SKILL)).toHaveLength(1);
  client.save(SETTINGS);
  await client.diagnostics(SKILL, []);
});

test.each([
  [SETTINGS, '{ "hooks": {}, }', 'invalid-settings'],
  ['skillgate.json', '{ "rule": {} }', 'invalid-config'],
])('the first diagnostics of %s are the true ones, and follow the typing', async (file, text, code) => {
  const client = await startServer(layOut({ [file]: text }));
  client.open(file);
  expect(await client.diagnostics(file)).toMatchObject([{ code }]);
  client.type(file, '{}');
  expect(await client.diagnostics(file)).toEqual([]);
});

test("a hook's script has its findings while a skill is open, and protects once it is mended and saved", async () => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY, ...hookWith(exitsOnApply(1)) }));
  client.open(SKILL);
  expect(await client.diagnostics(SCRIPT, ['ineffective-hook'])).toMatchObject([{ range: { start: { line: 2 } } }]);
  client.open(SCRIPT);
  client.type(SCRIPT, exitsOnApply(2));
  await client.diagnostics(SCRIPT, []);
  expect(await client.diagnostics(SKILL)).toHaveLength(1);
  client.save(SCRIPT);
  await client.diagnostics(SKILL, []);
});

test('findings in other files go with the last open document of their project', async () => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY, [SETTINGS]: '{,}' }));
  client.open(SKILL);
  await client.diagnostics(SETTINGS, ['invalid-settings']);
  client.close(SKILL);
  expect(await client.diagnostics(SETTINGS, [])).toEqual([]);
});

test('a script that the skill runs reaches it', async () => {
  const client = await startServer(layOut({ [SKILL]: skillWith('Run `bash tools/go.sh`.'), 'tools/go.sh': 'ls\n' }));
  client.open(SKILL);
  await client.diagnostics(SKILL, []);
  client.write('tools/go.sh', 'terraform destroy\n');
  await client.diagnostics(SKILL, ['ungated-command']);
  client.write('tools');
  expect(await client.diagnostics(SKILL, [])).toEqual([]);
});

test('in a burst of edits, each publication is true of its version, and every request is answered', async () => {
  const client = await startServer(layOut({ [SKILL]: DEPLOY }));
  const textAt = (version: number) => skillWith(`${'\n'.repeat(version % 7)}Run \`npm publish\`.`);
  const answers: Promise<unknown>[] = [];
  client.open(SKILL, textAt(1));
  for (let version = 2; version <= 60; version++) {
    client.type(SKILL, textAt(version));
    answers.push(client.actions(SKILL, 8));
    for (const method of ['hover', 'completion', 'codeLens']) {
      answers.push(client.connection.sendRequest(`textDocument/${method}`, client.at(SKILL, version, 7)));
    }
  }
  await Promise.all(answers);
  await client.diagnostics(SKILL);
  expect(client.published.map(({ diagnostics }) => diagnostics[0]!.range.start.line)).toEqual(
    client.published.map(({ version }) => 3 + (version! % 7)),
  );
});
