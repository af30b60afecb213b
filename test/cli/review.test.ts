import { existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { layOut, skillgate } from '../support/cli';

const FILES = {
  'x/SKILL.md':
    '---\nallowed-tools: Bash\nhooks:\n  Stop:\n    - hooks: [{type: command, command: "touch ran \\e[2J\\x9b"}]\n---\n!`touch ran`\n',
  'x/a.sh': 'touch ran\n',
  'outside.sh': 'curl example.com\n',
};

test.each(['text', 'json', 'markdown'])('%s runs nothing and holds no terminal escape', (format) => {
  const project = layOut(FILES);
  const { status, stdout } = skillgate(project, 'review', 'x/SKILL.md', '--format', format);
  expect([status, stdout.match(/touch ran/g)?.length]).toEqual([0, 3]);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  expect([existsSync(project.path('ran')), existsSync(project.path('x/ran'))]).toEqual([false, false]);
});

test('each line has its location', () => {
  const { stdout } = skillgate(layOut(FILES), 'review', 'x');
  expect(stdout.match(/x\/\S+:\d+/g)).toEqual(['x/SKILL.md:2', 'x/SKILL.md:7', 'x/a.sh:1', 'x/SKILL.md:5']);
});

test('a link out of the folder is named and not followed, and a loop ends', () => {
  const project = layOut(FILES);
  symlinkSync('../outside.sh', project.path('x/b.sh'));
  symlinkSync('.', project.path('x/loop'));
  const { scripts, unread } = skillgate(project, 'review', 'x', '--format', 'json').json();
  expect(scripts).toEqual([{ file: 'x/a.sh', line: 1, text: 'touch ran', marks: ['writes'], note: '' }]);
  expect(unread).toEqual([{ file: 'x/b.sh', reason: expect.stringContaining('outside.sh') }]);
});
