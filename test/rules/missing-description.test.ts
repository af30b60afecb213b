import { expect, it } from 'vitest';
import { block, found } from './frontmatter/found';

it.each([
  ['# Title\n', ['# Title']],
  [block('name: a'), ['---']],
  [block('description:'), ['description']],
  [block('description: a'), []],
  [block('disable-model-invocation: true'), []],
  [block('description: [a]'), []],
  [block('description: a:'), []],
])('%j', (text, marks) => {
  expect(found('missing-description', text).map(({ on }) => on)).toEqual(marks);
});
