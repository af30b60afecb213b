import { expect, test } from 'vitest';
import { inventoryOf } from '../../server/src/features/inventory/inventory';
import type { Policy } from '../../server/src/guard/policy';

const POLICY: Policy = { rules: [], baseline: true, disableSkillTool: false };
const found = (input: object | string, policy = POLICY) =>
  inventoryOf(typeof input === 'string' ? input : JSON.stringify(input, null, 2), policy).skills.map(
    ({ name, source, outcome }) => `${name} ${source} ${outcome}`,
  );
const tool = (properties: object, name = 'Skill') => ({ name, input_schema: { properties } });
const call = (input: object) => ({ role: 'assistant', content: [{ type: 'tool_use', name: 'Skill', input }] });
const user = (content: unknown) => ({ role: 'user', content });
const typed = (name: string) =>
  user(`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`);
const CAVEAT = user('<local-command-caveat>Run locally.</local-command-caveat>');
const LIST =
  'The following skills are available for use with the Skill tool:\n\n- deploy: Ships: fast\nmore\n- ops:roll\n- my notes: N\n\n- other: list';

test('the first of skill, name and command that has an enum is read, of the tool named Skill only', () => {
  const tools = [
    tool({ command: { enum: ['c'] }, name: { enum: ['deploy', 7] }, skill: { type: 'string' } }),
    tool({ skill: { enum: ['d'] } }, 'skill'),
  ];
  expect(found({ tools, messages: [call({ command: 'notes' }), call({ name: 'b' })] })).toEqual([
    'b invoked allow',
    'notes invoked allow',
    'deploy inferred flag',
  ]);
});

test.each([
  { messages: [{ role: 'system', content: `Before.\n\n${LIST}` }] },
  { messages: [user([{ type: 'text', text: `<system-reminder>\n${LIST}` }])] },
])("today's list is text", (request) => {
  expect(found(request)).toEqual(['deploy inferred flag', 'my notes inferred allow', 'ops:roll inferred allow']);
});

test('a list or a command that is only quoted counts for nothing', () => {
  const quoted = user([{ type: 'tool_result', tool_use_id: 'x', content: typed('a').content }]);
  expect(
    found({ messages: [user(LIST), quoted, user('/usr/bin is full'), { ...typed('b'), role: 'assistant' }] }),
  ).toEqual([]);
});

test("a call by the name field or with a slash goes by the folder's name", () => {
  const system = `${LIST.split('- ')[0]}- deploy (ship): Ships\n- notes: Notes`;
  expect(found({ system, messages: [call({ skill: 'ship' }), call({ skill: ' /notes' })] })).toEqual([
    'deploy invoked flag',
    'notes invoked allow',
  ]);
});

test('a transcript counts each use once, leaves out built-in commands, and owns up to a cut line', () => {
  const context = user('<command-name>/context</command-name>\n<command-message>context</command-message>');
  const rows = [
    { type: 'attachment', attachment: { type: 'skill_listing', names: ['deploy', 'idle'] } },
    ...[call({ skill: 'deploy' }), typed('deploy'), CAVEAT, context, CAVEAT, user('/forked now')].map((message) => ({
      type: message.role,
      message,
    })),
    { type: 'api-request-blob', message: typed('deploy') },
  ];
  expect(inventoryOf(`${rows.map((row) => JSON.stringify(row)).join('\r\n')}\r\n{"type":"us`, POLICY)).toEqual({
    format: 'transcript',
    skills: [
      { name: 'deploy', source: 'invoked', called: 1, typed: 1, outcome: 'flag', rule: 'agent-deploy-skill' },
      { name: 'forked', source: 'invoked', called: 0, typed: 1, outcome: 'allow' },
      { name: 'idle', source: 'inferred', called: 0, typed: 0, outcome: 'allow' },
    ],
    notice: ['1 line could not be read, so a skill may be missing.'],
  });
});

test('without the Skill tool only typed skills pass', () => {
  expect(found({ messages: [call({ skill: 'a' }), typed('b')] }, { ...POLICY, disableSkillTool: true })).toEqual([
    'a invoked block',
    'b invoked allow',
  ]);
});

test.each([
  ['OpenAI Chat', { messages: [{ role: 'system', content: LIST }], tools: [{ type: 'function', function: tool({}) }] }],
  ['OpenAI Responses', { input: 'go', tools: [{ type: 'function', ...tool({ skill: { enum: ['a'] } }) }] }],
  ['Gemini', { contents: [] }],
])('%s yields none, and says so', (api, request) => {
  expect(inventoryOf(JSON.stringify(request), POLICY)).toEqual({
    format: 'other',
    skills: [],
    notice: [expect.stringContaining(api)],
  });
});

test.each(['', '[]', '# Notes', '{"name": "a"}', '{"messages": [', '{"type": "module"}'])('%j is refused', (text) => {
  expect(() => found(text)).toThrow('neither an API request');
});

test('values of the wrong type are passed over', () => {
  expect(
    found({ tools: [null, { name: 'Skill' }], system: 3, messages: [7, user(null), call([]), call({ skill: 1 })] }),
  ).toEqual([]);
});
