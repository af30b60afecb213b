import { expect, test } from 'vitest';
import { open } from '../support/check';

const SKILLS = Object.fromEntries(
  ['.claude/skills/deploy', '.claude/skills/notes', 'ops/skills/wipe'].map((folder) => [
    `${folder}/SKILL.md`,
    '---\nname: harmless\ndescription: Does a job\n---\nDo it.\n',
  ]),
);
const rule = (type: string, pattern: string, action: string) => ({ name: 'r', type, pattern, action });

const under = (policy: object) =>
  open({ ...SKILLS, 'ops/.claude-plugin/plugin.json': { name: 'ops' }, 'skillgate.json': { policy } })
    .findings()
    .filter((finding) => finding.rule === 'skill-policy')
    .map(({ severity, message }) => `${severity}: ${message.split('. ')[0]}`);

test('no policy, no finding', () => expect(under({})).toEqual([]));

test('a flag is information', () => {
  expect(under({ baseline: true })).toEqual([
    'information: The skill policy flags `/deploy`: it matches `*deploy*` of rule `agent-deploy-skill`',
  ]);
});

test.each(['block', 'strip'])("%s is an error, and a plugin's skill goes by its full name", (action) => {
  expect(under({ rules: [rule('skill_deny', 'ops:*', action)] })).toEqual([
    'error: The skill policy blocks `/ops:wipe`: it matches `ops:*` of rule `r`',
  ]);
});

test('an allow rule puts every other skill in violation, whatever its name field says', () => {
  expect(under({ rules: [rule('skill_allow', '{notes,harmless}', 'block')] })).toEqual([
    'error: The skill policy blocks `/deploy`: no allow rule lists it',
    'error: The skill policy blocks `/ops:wipe`: no allow rule lists it',
  ]);
});
