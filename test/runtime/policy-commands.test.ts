import { readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { policyLogPath } from '../../server/src/guard/policy-log';
import { layOut, skillgate, type Project } from '../support/cli';
import { invoke } from './gated';
import { play, type Scenario } from './replay';

const LOG = policyLogPath('~/.claude');
// Each skill shows that it was loaded by a stand-in's log.
const skill = (name: string, fields = '') => [
  `.claude/skills/${name}/SKILL.md`,
  `---\ndescription: Does a job\n${fields}---\n!\`helm status ${name}\`\n`,
];
const SKILLS = Object.fromEntries([skill('deploy', 'name: ship\n'), skill('notes')]);

function policy(project: Project, ...args: string[]) {
  const { status, stdout, stderr } = skillgate(project, 'policy', ...args);
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

/** Claude Code plays in a copy of the project. Its log comes back as if it had played here. */
async function playIn(project: Project, { read = [], ...scenario }: Scenario) {
  const paths = readdirSync(project.root, { recursive: true, encoding: 'utf8' });
  const files = paths.filter((path) => statSync(project.path(path)).isFile()).map((path) => [path, project.read(path)]);
  const outcome = await play({ ...scenario, files: Object.fromEntries(files), read: [LOG, ...read] });
  project.write(LOG, (outcome.read[LOG] ?? '').replace(/"project":"[^"]*"/g, `"project":"${project.root}"`));
  return outcome;
}

const logged = (project: Project) =>
  policy(project, 'log')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(/ +/).slice(1).join(' '));

test('a team flags, reads the log, blocks, and lifts the block', async () => {
  const project = layOut(SKILLS);
  const turns = [{ say: 'go', calls: [invoke('deploy'), invoke('notes')] }, { say: '/deploy' }];
  const all = ['helm status deploy', 'helm status notes', 'helm status deploy'];

  policy(project, 'add', 'no-deploy', '--pattern', '*eplo*');
  policy(project, 'apply');
  expect((await playIn(project, { turns })).ran).toEqual(all);
  expect(logged(project)).toEqual(['flag deploy no-deploy model', 'flag deploy no-deploy user']);

  policy(project, 'add', 'no-deploy', '--action', 'block');
  policy(project, 'apply');
  expect((await playIn(project, { turns })).ran).toEqual(['helm status notes']);
  expect(logged(project)).toEqual(['block deploy no-deploy model', 'block deploy no-deploy user']);

  policy(project, 'remove', 'no-deploy');
  policy(project, 'apply');
  expect((await playIn(project, { turns })).ran).toEqual(all);
  expect(policy(project, 'log')).toContain('Nothing was flagged or blocked');
});

test('a block holds for every spelling that Claude Code takes for the name', async () => {
  const project = layOut(SKILLS);
  const turns = [{ say: 'go', calls: ['/deploy', ' deploy ', 'ship'].map((name) => invoke(name)) }, { say: '/ship' }];
  expect((await playIn(project, { turns })).ran).toHaveLength(4);
  policy(project, 'add', 'no-deploy', '--pattern', 'deploy', '--action', 'block');
  policy(project, 'apply');
  expect((await playIn(project, { turns })).ran).toEqual([]);
});

test('the switch takes the Skill tool out of the request', async () => {
  const project = layOut(SKILLS);
  const offered = async () => (await playIn(project, { show: ['tools'], turns: [{ say: 'go' }] })).turns[0].tools;
  expect(await offered()).toContain('Skill');
  policy(project, 'add', '--disable-skill-tool');
  policy(project, 'apply');
  expect(await offered()).not.toContain('Skill');
});

test('inventory reads a real request and a real transcript alike', async () => {
  const project = layOut({
    ...SKILLS,
    ...Object.fromEntries([skill('manual', 'disable-model-invocation: true\n'), skill('forked', 'context: fork\n')]),
    'skillgate.json': { policy: { baseline: true } },
  });
  const { turns, read } = await playIn(project, {
    show: ['request'],
    read: ['transcript.jsonl'],
    turns: [
      { say: 'go', calls: [invoke('ship')] },
      ...['/context', '/unknown', '/forked', '/manual now'].map((say) => ({ say })),
      { say: 'save', calls: ['cat ~/.claude/projects/*/*.jsonl > transcript.jsonl'] },
    ],
  });
  project.write('request.json', turns.at(-1)!.request as object);
  project.write('transcript.jsonl', read['transcript.jsonl']!);
  const [request, transcript] = ['request.json', 'transcript.jsonl'].map(
    (file) => skillgate(project, 'inventory', file, '--format', 'json').json().skills,
  );
  expect(request).toEqual(transcript);
  expect(request.filter(({ source }: { source: string }) => source === 'invoked')).toMatchObject([
    { name: 'deploy', called: 1, typed: 0, outcome: 'flag' },
    { name: 'forked', called: 0, typed: 1 },
    { name: 'manual', called: 0, typed: 1 },
  ]);
  expect(request).toContainEqual({ name: 'notes', source: 'inferred', called: 0, typed: 0, outcome: 'allow' });
});
