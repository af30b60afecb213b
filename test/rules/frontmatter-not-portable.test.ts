import { expect, it } from 'vitest';
import { block, found } from './frontmatter/found';

const RULE = 'frontmatter-not-portable';
const PORTABLE = { 'skillgate.json': { target: 'portable' } };

it.each([
  ['description: Use when: asked', 'Use when: asked', 'description: "Use when: asked"'],
  ['argument-hint: [a] [b]\nallowed-tools: Bash', '[a] [b]', 'argument-hint: "[a] [b]"\nallowed-tools: Bash'],
  ['metadata:\n\ta: b', '\t', 'metadata:\n  a: b'],
  ['description: , a', ', a', 'description: ", a"'],
  ['model: opus\nmodel: opus', 'model', 'model: opus'],
])('%j has a safe mend', (fields, on, after) => {
  expect(found(RULE, block(fields))).toMatchObject([{ on, severity: 'information', mended: block(after), safe: true }]);
});

it.each(['disable-model-invocation: true # why', 'hooks: {Stop: []}'])(
  'is not safe to mend where the repair changes %j',
  (field) => {
    expect(found(RULE, block(`description: a: b\n${field}`))).toMatchObject([{ safe: false }]);
  },
);

it('marks an odd closing fence', () => {
  expect(found(RULE, '---\nname: a\n----\n')).toMatchObject([{ on: '----', mended: '---\nname: a\n---\n' }]);
});

it.each([
  ['name: deploy\ndescription: a\nallowed-tools: Read Bash(a,b)\nmetadata:\n  v: "1"', []],
  ['name: deploy', ['---']],
  ['name: De--ploy\ndescription: a\nmodel: opus', ['De--ploy', 'model']],
  ['name: ship\ndescription: a\nallowed-tools: Read, Grep\nmetadata:\n  v: 1', ['ship', 'Read, Grep', 'v: 1']],
  [`name: deploy\ndescription: ${'a'.repeat(1025)}`, ['a'.repeat(1025)]],
])('checks the spec only for the portable target (%#)', (fields, marks) => {
  expect(found(RULE, block(fields), PORTABLE).map(({ on }) => on)).toEqual(marks);
  expect(found(RULE, block(fields))).toEqual([]);
});
