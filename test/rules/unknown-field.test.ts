import { expect, it } from 'vitest';
import { block, found } from './frontmatter/found';

it('hints at keys that are neither read nor misspelt', () => {
  const fields = 'version: 1\nread-only: true\nallowed_tools: Read\ndisallowedTools: Bash\ndisplay-name: A';
  expect(found('unknown-field', block(fields))).toMatchObject([
    { on: 'version', severity: 'hint' },
    { on: 'read-only', message: expect.stringContaining('stops nothing') },
  ]);
});

it('leaves a lost block to its own rule', () => {
  expect(found('unknown-field', block('version: a:'))).toEqual([]);
});
