import fc from 'fast-check';
import { expect, it } from 'vitest';
import { removeField, setField } from '../../../server/src/skill/frontmatter/edit';
import { loadFrontmatter } from '../../../server/src/skill/frontmatter/load';
import { applyEdits } from '../../../server/src/text/edits';
import { SourceFile } from '../../../server/src/text/source-file';

function opened(text: string) {
  const file = new SourceFile('/SKILL.md', text);
  return [file, loadFrontmatter(file, 'skill')] as const;
}

function withField(text: string, key: string, value: Parameters<typeof setField>[3]) {
  const [file, frontmatter] = opened(text);
  return applyEdits(file, setField(file, frontmatter, key, value));
}

it.each([
  ['adds a block', 'Body\n', '---\nx: true\n---\nBody\n'],
  ['fills an empty block', '---\n---\n', '---\nx: true\n---\n'],
  ['appends, keeping BOM and CRLF', '\uFEFF---\r\na: b\r\n---\r\n', '\uFEFF---\r\na: b\r\nx: true\r\n---\r\n'],
  ['keeps a comment', '---\nx: no # why\n---\n', '---\nx: true # why\n---\n'],
  ['keeps the comment of an empty value', '---\nx: # why\n---\n', '---\nx: true # why\n---\n'],
  ['replaces a list', '---\nx:\n  - a\n\n# b\nc: d\n---\n', '---\nx: true\n\n# b\nc: d\n---\n'],
  ['replaces the duplicate that wins', '---\nx: a\nx: b\n---\n', '---\nx: a\nx: true\n---\n'],
  ['follows the indentation', '---\n  a: b\n---\n', '---\n  a: b\n  x: true\n---\n'],
  ['stays above stray dashes', '---\na: b --- c\n---\n', '---\nx: true\na: b --- c\n---\n'],
])('setField %s', (_, before, after) => {
  expect(withField(before, 'x', true)).toBe(after);
});

it('setField drops a comment that the repair would make part of the value', () => {
  expect(withField('---\na: b: c\nx: no # why\n---\n', 'x', true)).toBe('---\na: b: c\nx: true\n---\n');
});

it('removeField removes every duplicate', () => {
  const [file, frontmatter] = opened('---\nx: a\ny: b\nx:\n  - c\n---\n');
  expect(applyEdits(file, removeField(file, frontmatter, 'x'))).toBe('---\ny: b\n---\n');
});

it('any text is read back as it was set, also in a block that needs repair', () => {
  const piece = fc.constantFrom('a', 'true', '1', '---', ': ', ' #', '\u2028', '🚀', ...' \n\t\r"\'\\[]{},*&-:');
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const start = fc.constantFrom('---\na: b\n---\n', '---\na: b: c\n---\n', '---\r\na: b: c\r\n---\r\n');
  fc.assert(
    fc.property(start, fc.oneof(text, fc.array(text)), (before, value) => {
      expect(opened(withField(before, 'x', value))[1].fields.at(-1)?.value).toEqual(value);
    }),
    { numRuns: 2000 },
  );
});
