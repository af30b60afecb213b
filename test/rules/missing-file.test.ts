import { expect, it } from 'vitest';
import { fence } from '../skill/body/read';
import { open } from '../support/check';

const FILES = { '.claude/skills/a/scripts/here.sh': '', '.claude/skills/a/my notes.md': '', 'scripts/root.sh': '' };

const flagged = (body: string) =>
  open({ ...FILES, '.claude/skills/a/SKILL.md': body })
    .findings()
    .filter(({ rule }) => rule === 'missing-file')
    .map(({ file, span }) => file.text.slice(span.start, span.end));

it.each([
  ['See [it](gone.md#top) and [it](gone.md).', 'gone.md'],
  ['![plan](./assets/plan.png)', './assets/plan.png'],
  ['Run `scripts/gone.sh`.', 'scripts/gone.sh'],
  [fence('python ${CLAUDE_SKILL_DIR}/tools/gone.py'), '${CLAUDE_SKILL_DIR}/tools/gone.py'],
])('flags %j', (body, path) => expect(flagged(body)).toEqual([path]));

it.each([
  'Run `scripts/here.sh`, [this](scripts/here.sh) and `scripts/root.sh`.',
  '[a](my%20notes.md) [b](https://example.com/a.md) [c](#top) [d](../other/SKILL.md) [e](url) [f]({name}.md)',
  `Write \`[a](gone.md)\`:\n${fence('[a](gone.md)', 'markdown')}`,
  'Create `scripts/new.sh`.',
  'Read `${CLAUDE_SKILL_DIR}/local.md` if it exists.',
  'Read `templates/page.md` in the project.',
])('spares %j', (body) => expect(flagged(body)).toEqual([]));
