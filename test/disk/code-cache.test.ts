import { spawn, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DIST, layOut } from '../support/cli';

const SPY = `const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.error('rejected:', this.cachedDataRejected); }
  };`;

/** A copy of the command line's files, and a way to run it. */
function installed() {
  const { path, root } = layOut({});
  const names = readdirSync(DIST).filter((name) => name.startsWith('cli.'));
  for (const name of names) copyFileSync(join(DIST, name), path(name));
  const help = (...nodeArgs: string[]) => {
    const { stdout, stderr } = spawnSync(process.execPath, [...nodeArgs, path('cli.js'), 'help'], { encoding: 'utf8' });
    return stderr + stdout.split('\n')[0];
  };
  const cache = path(names.find((name) => name.includes(process.versions.v8))!);
  return { path, root, help, cache };
}

test('V8 takes the cache that the build made', () => {
  const { path, help } = installed();
  writeFileSync(path('spy.cjs'), SPY);
  expect(help('--require', path('spy.cjs'))).toBe('rejected: false\nskillgate COMMAND');
});

test.each<[string, (cache: string) => void]>([
  ['missing', (cache) => rmSync(cache)],
  ['empty', (cache) => truncateSync(cache, 0)],
  ['cut short', (cache) => truncateSync(cache, readFileSync(cache).length - 1000)],
])('runs with a cache that is %s, and writes none', (_, damage) => {
  const { root, help, cache } = installed();
  damage(cache);
  const before = readdirSync(root);
  expect(help()).toBe('skillgate COMMAND');
  expect(readdirSync(root)).toEqual(before);
});

test('runs under V8 flags that the cache was not made for', () => {
  expect(installed().help('--no-sparkplug')).toBe('skillgate COMMAND');
});

test('does not use the cache of another text of the same length', () => {
  const { path, help } = installed();
  const bundle = path('cli.bundle.js');
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('skillgate COMMAND', 'skillgate CHANGED'));
  expect(help()).toBe('skillgate CHANGED');
});

test("the server renews an editor's own cache, and V8 takes it at the next start", async () => {
  const { path, env: plain } = layOut({ 'spy.cjs': SPY, 'storage/server.bundle.js.cache': 'from an older release' });
  const env = { ...plain, SKILLGATE_CACHE: path('storage') };
  const args = ['--require', path('spy.cjs'), join(DIST, 'server.js'), '--stdio'];
  const first = spawn(process.execPath, args, { env });
  onTestFinished(() => void first.kill());
  const size = () => readFileSync(path('storage/server.bundle.js.cache')).length;
  await vi.waitFor(() => expect(size()).toBeGreaterThan(1_000_000), { timeout: 60_000, interval: 200 });
  expect(spawnSync(process.execPath, args, { env, encoding: 'utf8' }).stderr).toBe('rejected: false\n');
}, 90_000);
