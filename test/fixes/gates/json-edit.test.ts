import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addItems, removeItems, setValue } from '../../../server/src/fixes/gates/json-edit';

const DENY = ['permissions', 'deny'];

test.each([
  ['{}', '{\n  "permissions": {\n    "deny": [\n      "x"\n    ]\n  }\n}'],
  ['{\n\t"a": [1,2]\n}', '{\n\t"a": [1,2],\n\t"permissions": {\n\t\t"deny": [\n\t\t\t"x"\n\t\t]\n\t}\n}'],
  ['{ "permissions": { "deny": ["a"] } }', '{ "permissions": { "deny": ["a", "x"] } }'],
  [
    '{"permissions":{"deny":["x"]},"permissions":{"deny":["b"]}}',
    '{"permissions":{"deny":["x"]},"permissions":{"deny":["b", "x"]}}',
  ],
])('adding to %j follows its layout', (before, after) => expect(addItems(before, DENY, ['x'])).toBe(after));

test('removing what was added gives back the text', () => {
  const content = fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(content, fc.constantFrom('', '  ', '    ', '\t'), fc.string(), (value, indent, rule) => {
      const text = `${JSON.stringify(value, null, indent)}\n`;
      const added = addItems(text, DENY, [rule]);
      expect(JSON.parse(added)).toEqual({ ...JSON.parse(text), permissions: { deny: [rule] } });
      expect(removeItems(added, DENY, [rule])).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a value is replaced in place', () =>
  expect(setValue('{ "a" : 1e3, "b": false }', ['b'], true)).toBe('{ "a" : 1e3, "b": true }'));
