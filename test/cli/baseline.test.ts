import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { layOut, skillgate, type Project } from '../support/cli';

const SKILL = '.claude/skills/a/SKILL.md';
const FROZEN = readFileSync(new URL('samples/baseline-v1.txt', import.meta.url), 'utf8');
const skill = (body: string, fields = '') => `---\ndescription: Does a job\n${fields}---\n${body}\n`;
const OLD = 'Run `terraform destroy`.';

function newOnes(project: Project, baseline = 'baseline.json', ...paths: string[]) {
  const { status, json } = skillgate(project, 'check', ...paths, '--baseline', baseline, '--format', 'json');
  return [status, ...json().diagnostics.map(({ line, rule }: { line: number; rule: string }) => `${line} ${rule}`)];
}

test('a baseline is written in the frozen format, and the run passes', () => {
  const project = layOut({ [SKILL]: skill(OLD) });
  expect(skillgate(project, 'check', '--write-baseline', 'baseline.json')).toMatchObject({
    status: 0,
    stdout: 'baseline.json now accepts 1 finding.\n',
  });
  expect(project.read('baseline.json')).toBe(FROZEN);
});

test.each([
  ['moved and reworded', `# Steps\n\nNow run:\n\n\`\`\`sh\nterraform  destroy\n\`\`\``.replaceAll('\n', '\r\n'), [0]],
  ['another command', `${OLD}\n\nRun \`npm publish\`.`, [1, '6 ungated-command']],
  ['an equal repeat', `${OLD}\n\n${OLD}`, [1, '4 ungated-command']],
  ['a repeat with other arguments', `${OLD}\n\nRun \`terraform destroy -auto-approve\`.`, [1, '6 ungated-command']],
])('%s', (_, body, expected) => {
  expect(newOnes(layOut({ [SKILL]: skill(body), 'baseline.json': `\uFEFF${FROZEN}` }))).toEqual(expected);
});

test('a finding that has become graver is new', () => {
  const project = layOut({ [SKILL]: skill(OLD, 'disable-model-invocation: true\n') });
  skillgate(project, 'check', '--write-baseline', 'baseline.json');
  project.write(SKILL, skill(OLD));
  expect(newOnes(project)).toEqual([1, '4 ungated-command']);
});

test('it holds from any folder, and for its own file only', () => {
  const project = layOut({
    [SKILL]: skill(OLD),
    '.claude/skills/b/SKILL.md': skill(`\n${OLD}`),
    'baseline.json': FROZEN,
  });
  expect(newOnes({ ...project, root: project.path('.claude') }, '../baseline.json')).toEqual([1, '5 ungated-command']);
});

test('writing for one path keeps the entries of the others', () => {
  const project = layOut({ [SKILL]: skill(OLD), '.claude/skills/b/SKILL.md': skill(OLD), 'baseline.json': FROZEN });
  skillgate(project, 'check', '.claude/skills/b', '--write-baseline', 'baseline.json');
  expect(newOnes(project)).toEqual([0]);
});

test('what was not checked is never accepted', () => {
  const project = layOut({ [SKILL]: 'x'.repeat(2_100_000) });
  expect(skillgate(project, 'check', '--write-baseline', 'baseline.json').status).toBe(1);
  expect(newOnes(project)).toEqual([1, '1 not-checked']);
});

test.each([
  ['--baseline', 'missing.json', 'Cannot read missing.json'],
  ['--baseline', 'later.json', 'at version, expected 1 and found 2'],
  ['--write-baseline', SKILL, 'is not a baseline'],
  ['--write-baseline', 'no/folder.json', 'Cannot write'],
])('%s %s is refused', (flag, file, reason) => {
  const project = layOut({ [SKILL]: skill(OLD), 'later.json': { version: 2, findings: [] } });
  expect(skillgate(project, 'check', flag, file)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(project.read(SKILL)).toBe(skill(OLD));
});
