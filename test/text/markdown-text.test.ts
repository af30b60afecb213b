import { GFM, parser } from '@lezer/markdown';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { markdownCode, markdownText } from '../../server/src/text/markdown-text';

const markdown = parser.configure(GFM);
const piece = fc.constantFrom(
  'a',
  '1',
  'www.a.io',
  'https://a.io',
  'a@b.io',
  '<b>',
  '&amp;',
  '    ',
  ...'\n`*_[]()#>!|~\\.=+- ',
);
const text = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(''));

function nodesOf(source: string) {
  const names: string[] = [];
  markdown.parse(source).iterate({ enter: ({ name }) => void names.push(name) });
  return names.filter((name) => !['Document', 'Paragraph', 'Escape', 'CodeMark'].includes(name));
}

it('text makes no markup', () => {
  fc.assert(
    fc.property(text, (written) => void expect(nodesOf(markdownText(written))).toEqual([])),
    { numRuns: 2000 },
  );
});

it('code makes one code span', () => {
  fc.assert(
    fc.property(text, (written) => void expect(nodesOf(markdownCode(written))).toEqual(['InlineCode'])),
    { numRuns: 2000 },
  );
});

it('plain words stay as they are', () => {
  expect(markdownText('Ship it, then re-check.')).toBe('Ship it, then re-check.');
  expect(markdownCode('git push')).toBe('`git push`');
});
