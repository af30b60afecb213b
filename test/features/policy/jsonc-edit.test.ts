import fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withoutItem, withValue } from '../../../server/src/features/policy/jsonc-edit';

test.each([
  ['', '{\n  "a": [\n    2\n  ]\n}\n'],
  ['// mine\n', '// mine\n{\n  "a": [\n    2\n  ]\n}\n'],
  ['{ "a": [1] }', '{ "a": [1, 2] }'],
  ['{\n\t"a": [\n\t\t1 // one\n\t]\n}', '{\n\t"a": [\n\t\t1, // one\n\t\t2\n\t]\n}'],
  ['{\n  "a": [\n    1,\n  ],\n}', '{\n  "a": [\n    1,\n    2,\n  ],\n}'],
  ['{\n  "a": [\n    // none, yet\n  ]\n}', '{\n  "a": [\n    // none, yet\n    2\n  ]\n}'],
])('appends to %j', (before, after) => {
  expect(withValue(before, ['a', parse(before)?.a?.length ?? 0], 2)).toBe(after);
});

test.each([
  ['[1, 2]', 0, '[2]'],
  ['[1, 2]', 1, '[1]'],
  ['[\n  1, // one\n  2\n]', 1, '[\n  1 // one\n]'],
  ['[\n  1,\n  // two\n  2\n]', 0, '[\n  // two\n  2\n]'],
  ['[\n  // one\n  1, 2\n]', 0, '[\n  // one\n  2\n]'],
])('removes from %j item %i', (before, index, after) => expect(withoutItem(before, [index])).toBe(after));

test('whatever the layout, an edit gives the right data and keeps every comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' // c, ]\n', '/* c, */', '\n// c\n  ');
  const items = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(items, fc.boolean(), gap, fc.nat(), (gaps, hasTrailingComma, end, pick) => {
      const text = `[${gaps.map(([before, after], n) => `${before}{"n":${n}}${after}`)}${hasTrailingComma ? ',' : ''}${end}]`;
      const data = gaps.map((_, n) => ({ n }));
      const at = pick % data.length;
      for (const [edited, expected] of [
        [withValue(text, [data.length], { n: 9 }), [...data, { n: 9 }]],
        [withoutItem(text, [at]), data.toSpliced(at, 1)],
      ] as const) {
        const errors: ParseError[] = [];
        expect([parse(edited, errors, { allowTrailingComma: true }), errors]).toEqual([expected, []]);
        expect(edited.match(/c/g)).toEqual(text.match(/c/g));
      }
    }),
    { numRuns: 2000 },
  );
});
