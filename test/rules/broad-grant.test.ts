import { expect, it } from 'vitest';
import { block, found } from './frontmatter/found';

const grants = (tools: string, body?: string) => found('broad-grant', block(`allowed-tools: ${tools}`, body));
const script = (...lines: string[]) => ['```bash', ...lines, '```', ''].join('\n');

it.each([
  ['Bash', 'any shell command'],
  ['Bash(*)', 'any shell command'],
  ['PowerShell', 'any shell command'],
  ['Bash(bash:*)', 'any shell command'],
  ['Bash(git push *)', '`git push`'],
  ['Bash(kubectl:*)', '`kubectl '],
  ['mcp__github__merge_pull_request', '`mcp__github__merge_pull_request`'],
])('%s', (entry, words) => {
  expect(grants(`Read ${entry}`)).toMatchObject([
    { on: entry, severity: 'information', message: expect.stringContaining(words) },
  ]);
});

it.each([
  'Read Edit',
  'Bash(git diff *) Bash(gh pr view:*)',
  'Bash(curl *)',
  'Bash(git)',
  '"* Bash"',
  'Bash\ndisallowed-tools: Bash',
])('is quiet on %j', (tools) => {
  expect(grants(tools)).toEqual([]);
});

it("sees the skill's own command behind a pattern", () => {
  expect(grants('Bash(curl *)', script('curl -X DELETE https://example.com/users/1'))).toHaveLength(1);
});

it('warns of a grant by accident', () => {
  expect(grants('Bash (git status)')).toMatchObject([
    { on: 'Bash (git status)', severity: 'warning', mended: block('allowed-tools: Bash(git status)'), safe: false },
  ]);
});

it('narrows to the harmless commands, with a wildcard only where no argument can do harm', () => {
  const body = script(
    'git diff --stat',
    'git branch -a',
    'ls src',
    'sed -n 1p a',
    'npm test',
    'python3 tools/a.py x',
    'git push',
    'acme delete all',
    'sudo ls /',
  );
  const narrow =
    'Bash(git diff *) Bash(git branch -a) Bash(ls *) Bash(sed -n 1p a) Bash(npm test) Bash(python3 tools/a.py *)';
  expect(grants('\n  - Read\n  - Bash', body)).toMatchObject([
    { mended: block(`allowed-tools: "Read ${narrow}"`, body), safe: false },
  ]);
});

it('never widens a pattern as it narrows it', () => {
  const body = script('git status', 'ls src');
  expect(grants('Bash(git *)', body)[0].mended).toBe(block('allowed-tools: "Bash(git status *)"', body));
});

it('removes a grant that the skill has no harmless use for', () => {
  expect(grants('Bash\nname: a')[0].mended).toBe(block('name: a'));
});
