import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import fc from 'fast-check';
import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { isUnrelated } from '../../server/src/guard/shortcut';
import { triggersOf } from '../../server/src/guard/triggers';
import { buildGuardText, decision, gate, gatesOf, guardText, installedGuard, write } from './support';

const GATES = gatesOf(gate({ hazard: 'kubectl-apply' }));
const APPLY = 'kubectl apply -f k8s/';

test('prints nothing for what it does not gate, with its cache cold or warm', async () => {
  const guard = await installedGuard(GATES);
  for (const command of ['ls', 'ls', 'kubectl get pods'])
    expect(guard.call(command)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(guard.decision(APPLY)).toBe('ask');
  expect(readdirSync(guard.project, { recursive: true })).toHaveLength(5);
});

describe('exits 2', () => {
  test.each([
    '',
    'null',
    '{}',
    '{"hook_event_name":"PreToolUse","session_id":"a","cwd":"/","tool_name":"Bash","tool_input":{}}',
  ])('on the input %j', async (input) =>
    expect((await installedGuard(GATES)).run(input)).toMatchObject({ status: 2, stdout: '' }),
  );

  test('on gates that are broken, unknown or missing', async () => {
    const guard = await installedGuard(GATES);
    expect(guard.decision('ls')).toBe('pass');
    guard.setGates('{');
    expect(guard.decision('ls')).toMatch(/^exit 2.*gates\.json is not valid/);
    guard.setGates(gatesOf(gate({ hazard: 'from-the-future' })));
    expect(guard.decision('ls')).toMatch(/^exit 2.*from-the-future/);
    rmSync(join(guard.project, '.claude/hooks/skillgate/gates.json'));
    expect(guard.decision('ls')).toMatch(/^exit 2.*gates\.json/);
  });

  test('when it cannot record a skill that wakes a gate', async () => {
    const guard = await installedGuard(gatesOf(gate({ hazard: 'git-push' }, { scope: 'skill' })));
    guard.put('~/.claude/skillgate-state', 'a file in the way');
    expect(guard.type('ship').status).toBe(2);
  });
});

describe('the cache', () => {
  test('follows a change of the gates that keeps their length', async () => {
    const guard = await installedGuard(gatesOf(gate({ command: 'aaa wipe' })));
    expect(guard.decision('bbb wipe')).toBe('pass');
    guard.setGates(gatesOf(gate({ command: 'bbb wipe' })));
    expect(guard.decision('bbb wipe')).toBe('ask');
  });

  test('may be spoilt or unwritable', async () => {
    const guard = await installedGuard(GATES);
    const cache = join(guard.home, '.claude/skillgate-state/cache');
    guard.call('ls');
    for (const name of readdirSync(cache)) writeFileSync(join(cache, name), 'spoilt');
    expect(guard.decision(APPLY)).toBe('ask');
    rmSync(cache, { recursive: true });
    writeFileSync(cache, '');
    expect([guard.decision(APPLY), guard.decision('ls')]).toEqual(['ask', 'pass']);
  });
});

test('the shortcut passes only what the whole decision passes', () => {
  const gates = gatesOf(
    gate({ hazard: 'git-push' }, { releases: [{ step: 'one' }] }),
    gate({ command: 'npm run deploy' }),
    gate({ command: './scripts/ship-it.sh' }),
  );
  const triggers = triggersOf(gates) ?? [];
  const word = fc.constantFrom(
    ...`git g"i"t GIT.exe /usr/bin/git g\\it gi{t,} push yarn deploy run ship-it.sh ./scripts/ship-it.sh cat echo printf ls x ./x $x "$(x)" | | && ; > < 2>&1 sh . /dev/stdin /dev/fd/0 - eval xargs env sudo su ssh host find -exec trap alias x=y -c iex claude /pass skillgate-state tee cd # docker exec -i`.split(
      ' ',
    ),
  );
  let skipped = 0;
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 6 }), (words) => {
      const command = words.join(' ');
      if (!isUnrelated(command, triggers)) return;
      skipped++;
      expect(decision(gates, command), command).toBe('pass');
    }),
    { seed: 1, numRuns: 60_000 },
  );
  expect(skipped).toBeGreaterThan(5000);
});

test('only the first line of a pass counts, and only in its conversation', async () => {
  const guard = await installedGuard(
    gatesOf(gate({ path: 'drafts/**' }, { decision: 'deny', releases: [{ step: 'edit' }] })),
  );
  guard.type('pass', 'other\nedit');
  expect(guard.decision(write('drafts/a.md'))).toBe('deny');
  guard.type('pass', ' edit \r\nLooks good.');
  expect(guard.decision(write('drafts/a.md'), { prompt_id: 'later' })).toBe('pass');
  expect(guard.decision(write('drafts/a.md'), { session_id: '../one' })).toBe('deny');
});

test('a path gate follows links', async () => {
  const guard = await installedGuard(gatesOf(gate({ path: 'drafts/**' })));
  mkdirSync(join(guard.project, 'drafts'));
  symlinkSync('drafts', join(guard.project, 'folder'));
  symlinkSync('drafts/new.md', join(guard.project, 'file'));
  expect(['folder/a.md', 'file', 'other'].map((path) => guard.decision(write(path)))).toEqual(['ask', 'ask', 'pass']);
});

describe('the file', () => {
  test('is the same on every build, names no folder of this machine, and needs only Node', async () => {
    const text = await guardText();
    expect(await buildGuardText()).toBe(text);
    expect(text).not.toContain(process.cwd());
    expect(text).toMatch(/^\/\/ Skillgate guard \d[\s\S]*picomatch \d[\s\S]*unbash \d/);
    expect(new Set(text.match(/(?<=require\(\\?["'])[^"'\\]+/g))).toEqual(new Set(['node:fs', 'node:path', 'node:vm']));
  });

  test('works after a CRLF checkout', async () => {
    const guard = await installedGuard(GATES);
    guard.put('.claude/hooks/skillgate/guard.cjs', (await guardText()).replaceAll('\n', '\r\n'));
    expect(guard.decision(APPLY)).toBe('ask');
  });

  test('is left alone by Prettier and ESLint', async () => {
    const text = await guardText();
    for (const options of [{}, { singleQuote: true, semi: false }])
      expect(await format(text, { parser: 'babel', ...options })).toBe(text);
    const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: { rules: { 'no-var': 'error' } } });
    expect((await eslint.lintText(text, { filePath: 'guard.cjs' }))[0].messages).toEqual([]);
  });
});
