import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const DIST = join(import.meta.dirname, '../../dist');
export const SKILLGATE = [process.execPath, join(DIST, 'cli.js')];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'skillgate-bench-')));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

writeFileSync(join(scratch, 'empty.cjs'), '');
export const BARE_NODE = { command: [process.execPath, join(scratch, 'empty.cjs')], prints: /^$/ };

export const skillPath = (name) => `.claude/skills/service-${name}/SKILL.md`;

/** A project with these skills and other files, and an empty home of its own. */
export function layOut(skills, files = {}) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  const [root, home] = [join(folder, 'project'), join(folder, 'home')];
  mkdirSync(home);
  for (const [path, text] of [...skills.map((text, index) => [skillPath(index), text]), ...Object.entries(files)]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return { root, env: { PATH: process.env.PATH, HOME: home } };
}

/** Milliseconds. A run counts only if its output shows that it did its job. */
export function timed({ root, env }, { command: [program, ...args], input, prints }) {
  const start = performance.now();
  const run = spawnSync(program, args, { cwd: root, env, input, maxBuffer: 1 << 29 });
  const time = performance.now() - start;
  if (![0, 1].includes(run.status) || !prints.test(run.stdout) || (run.status && !run.stdout.length)) {
    throw new Error(`${[program, ...args].join(' ')} did not print ${prints}: ${run.error ?? run.stderr}`);
  }
  return time;
}

/** Each contender's times. They take turns, so that a busy moment hits all alike, and the first round warms up. */
export async function race(rounds, contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index].push(await contender());
  }
  return times.map((each) => each.slice(1));
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** The median of the rounds' ratios. */
export function ratioRow(name, times, baseTimes, bar) {
  const ratios = times.map((time, round) => time / baseTimes[round]);
  const note = [times, baseTimes].map((each) => `${quantile(each, 0.5).toFixed(0)} ms`).join(' to ');
  return { name, value: quantile(ratios, 0.5), unit: 'x', bar, note };
}
