import { expect, it } from 'vitest';
import { block, found } from './frontmatter/found';

it.each([
  [1536, '', []],
  [1537, '', ['description']],
  [1530, 'when_to_use: abc', []],
  [1530, 'when_to_use: abcd', ['when_to_use']],
  [2000, 'disable-model-invocation: true', []],
])('%i characters and %j', (length, field, marks) => {
  const text = block(`description: ${'a'.repeat(length)}\n${field}`);
  expect(found('long-description', text).map(({ on }) => on)).toEqual(marks);
});
