import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AUDIT } from '../../server/src/lsp/protocol';
import { LIMITS } from '../../server/src/text/limits';
import { layOut, skillgate, type Project } from '../support/cli';
import { asOrdinaryUser, link, namedPipe, openOnDisk } from '../support/disk';
import { startServer } from '../support/lsp-client';
import { DENIED, DEPLOY, SETTINGS, SKILL, skillWith } from '../support/skills';

const LOCAL = '.claude/settings.local.json';
const aliases = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

/** Each with the words that name its cause. */
const BAD_TEXTS: Record<string, [text: string, cause: RegExp]> = {
  large: ['x'.repeat(LIMITS.fileBytes + 1), /file size limit/],
  bomb: [`---\na0: &a0 [x]\n${aliases.join('\n')}\n---\n`, /aliases/],
  yaml: [`---\nx: ${'['.repeat(5000)}\n---\n`, /levels of nesting/],
  frontmatter: [
    `---\ndescription: &a ${'x'.repeat(LIMITS.frontmatterCharacters)}\n---\n`,
    /more than 50000 characters/,
  ],
  quotes: [skillWith(`${'> '.repeat(5000)}Run \`npm publish\`.`), /nested beyond the limit/],
  nested: [skillWith(`Run \`${'$('.repeat(5000)}git push${')'.repeat(5000)}\`.`), /nested deeper than the limit/],
  long: [skillWith(`\`\`\`sh\ngit push ${'x'.repeat(LIMITS.commandCharacters)}\n\`\`\``), /longer than the limit/],
};

const BAD_ENTRIES: Record<string, [make: (project: Project, file: string) => void, cause: RegExp]> = {
  pipe: [namedPipe, /not a regular file/],
  device: [(project, file) => link(project, file, '/dev/zero'), /not a regular file/],
  loop: [(project, file) => link(project, file, project.path(file)), /too many symbolic links/],
  dangling: [(project, file) => link(project, file, 'gone'), /leads nowhere/],
  large: [(project, file) => project.write(file, ' '.repeat(LIMITS.fileBytes + 1)), /file size limit/],
};

const commandFile = (name: string) => `.claude/commands/${name}.md`;
const BAD = { ...BAD_TEXTS, ...BAD_ENTRIES };

function withBadSkills() {
  const project = layOut({ [SKILL]: DEPLOY });
  for (const [name, [bad]] of Object.entries(BAD)) {
    if (typeof bad === 'string') project.write(commandFile(name), bad);
    else bad(project, commandFile(name));
  }
  return project;
}

test('check refuses each bad skill by name, and checks the good one', () => {
  const result = skillgate(withBadSkills(), 'check', '--format', 'json');
  expect(result.status).toBe(1);
  expect(result.json().diagnostics).toMatchObject([
    ...Object.keys(BAD)
      .toSorted()
      .map((name) => ({ file: commandFile(name), rule: 'not-checked', message: expect.stringMatching(BAD[name]![1]) })),
    { file: SKILL, rule: 'unenforced-checkpoint' },
  ]);
});

test('audit, review and fix go on past bad skills', () => {
  const project = withBadSkills();
  for (const args of [['audit'], ['review', '.']]) {
    const { stdout, stderr } = skillgate(project, ...args);
    expect(stdout).toContain('deploy');
    expect(stdout + stderr).toContain('file size limit');
  }
  expect(skillgate(project, 'fix', SKILL, '--action', 'hook').status).toBe(0);
  expect(skillgate(project, 'check', SKILL).status).toBe(0);
});

test('the server refuses each bad buffer by name, answers requests on it, and goes on', async () => {
  const client = await startServer(withBadSkills());
  for (const uri of ['untitled:1', 'file://elsewhere/a%2Fb/SKILL.md']) {
    client.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version: 1, text: DEPLOY } });
    expect(await client.connection.sendRequest('textDocument/codeLens', { textDocument: { uri } })).toEqual([]);
  }
  client.open(SKILL);
  for (const [text, cause] of Object.values(BAD_TEXTS)) {
    client.type(SKILL, text);
    expect(await client.diagnostics(SKILL)).toMatchObject([
      { code: 'not-checked', message: expect.stringMatching(cause) },
    ]);
    expect(await client.actions(SKILL, 1)).toEqual([]);
    expect(await client.connection.sendRequest('textDocument/hover', client.at(SKILL, 1))).toBeNull();
  }
  client.type(SKILL, DEPLOY);
  await client.diagnostics(SKILL, ['unenforced-checkpoint']);
  expect(await client.connection.sendRequest(AUDIT, {})).toMatchObject([
    ...Object.keys(BAD).map(() => ({ layer: 'unchecked' })),
    { name: 'deploy', layer: 'text' },
  ]);
});

test.each(Object.entries(BAD_ENTRIES))(
  'settings that cannot be read (%s) are reported, and leave coverage unknown',
  (_, [make, cause]) => {
    const project = layOut({ [SKILL]: DEPLOY, [SETTINGS]: DENIED });
    make(project, LOCAL);
    const { service, findings } = openOnDisk(project);
    expect(findings()).toMatchObject([
      { file: LOCAL, rule: 'not-checked', message: expect.stringMatching(cause) },
      { file: SKILL, rule: 'unenforced-checkpoint' },
    ]);
    expect(service.audit(project.path(SKILL))!.commands[0]!.verdict.coverage).toBe('unknown');
  },
);

test('the server sees settings become readable', async () => {
  const client = await startServer(
    layOut({ [SKILL]: DEPLOY, '~/.claude/settings.json': ' '.repeat(LIMITS.fileBytes + 1) }),
  );
  client.open(SKILL);
  await client.diagnostics('~/.claude/settings.json', ['not-checked']);
  client.write('~/.claude/settings.json', DENIED);
  expect(await client.diagnostics(SKILL, [])).toEqual([]);
});

test('files and folders without permission are reported, unless the configuration ignores them', () => {
  const project = layOut({
    [SKILL]: DEPLOY,
    [commandFile('a')]: '',
    [LOCAL]: {},
    'skillgate.json': { ignore: ['volume'] },
  });
  const folders = ['locked', 'volume', '../managed/managed-settings.d'];
  for (const folder of folders) mkdirSync(project.path(folder), { recursive: true });
  for (const path of [commandFile('a'), LOCAL, ...folders]) chmodSync(project.path(path), 0);
  const findings = asOrdinaryUser(project, () => openOnDisk(project).findings());
  for (const folder of folders) chmodSync(project.path(folder), 0o755);
  expect(findings.map(({ file, rule, message }) => `${file}: ${rule === 'not-checked' ? message : rule}`)).toEqual([
    '../managed/managed-settings.d: Cannot list managed-settings.d: permission denied.',
    `${commandFile('a')}: Cannot read a.md: permission denied.`,
    `${LOCAL}: Cannot read settings.local.json: permission denied.`,
    `${SKILL}: unenforced-checkpoint`,
    'locked: Cannot list locked: permission denied.',
  ]);
});

test('a named pipe in any other place is not waited for', () => {
  const project = layOut({ [SKILL]: skillWith('Run `bash go.sh`, `make go`, `npm run go` and `npm publish`.') });
  for (const file of ['.gitignore', 'go.sh', 'Makefile', 'package.json', 'skillgate.json']) namedPipe(project, file);
  expect(
    openOnDisk(project)
      .findings()
      .map(({ rule }) => rule),
  ).toEqual(['ungated-command', 'invalid-config']);
});

test('a skill that vanishes after the walk stops no other', () => {
  const project = layOut({ [commandFile('gone')]: DEPLOY, [SKILL]: DEPLOY });
  const { service } = openOnDisk(project);
  const scan = service.scan([project.root]);
  rmSync(project.path('.claude/commands'), { recursive: true });
  expect(service.check(scan).map(({ file }) => file.path)).toEqual([project.path(SKILL)]);
});

test('Latin-1 is checked, UTF-16 is named in a skill and read in settings, as Claude Code does', () => {
  const project = layOut({ [SKILL]: DEPLOY, [commandFile('wide')]: '', [commandFile('latin')]: '' });
  writeFileSync(project.path(SETTINGS), `\uFEFF${JSON.stringify(DENIED)}`, 'utf16le');
  writeFileSync(project.path(commandFile('wide')), `\uFEFF${DEPLOY}`, 'utf16le');
  writeFileSync(project.path(commandFile('latin')), skillWith('In Köln, run `npm publish`.'), 'latin1');
  expect(openOnDisk(project).findings()).toMatchObject([
    { file: commandFile('latin'), rule: 'ungated-command' },
    { file: commandFile('wide'), rule: 'frontmatter-lost', message: expect.stringContaining('UTF-16') },
  ]);
});

test('a matcher that backtracks, and absurdly nested settings, stop nothing', () => {
  const hooks = [{ type: 'command', command: 'exit 2' }];
  const project = layOut({
    [SKILL]: DEPLOY,
    [SETTINGS]: { hooks: { PreToolUse: [{ matcher: `${'(.*)*'.repeat(300)}x`, hooks }] } },
    [LOCAL]: `{"hooks": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
  });
  const rules = openOnDisk(project)
    .findings()
    .map(({ rule }) => rule);
  expect(rules).toContain('unenforced-checkpoint');
  expect(rules).not.toContain('not-checked');
});
