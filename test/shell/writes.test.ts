import { expect, test } from 'vitest';
import { parseShell } from '../../server/src/shell/parse';
import { writtenPaths } from '../../server/src/shell/writes';

test.each([
  ['echo x > a 2>> b', 'a b'],
  ['> a', 'a'],
  ['{ x; } &> a', 'a'],
  ["bash -c 'x' > a", 'a'],
  ['x 2>&1 > /dev/null < in', ''],
  ['x | sudo tee -a a b', 'a b'],
  ['cp -r from a', 'a'],
  ['cp -t a one two', 'a'],
  ['mv a b', 'a b'],
  ['rm -rf -- a', 'a'],
  ['chmod +x a', 'a'],
  ["sed -i.bak 's/x/y/' a", 'a'],
  ["sed -i '' -e 's/x/y/' a", 'a'],
  ["sed 's/x/y/' a", ''],
  ["perl -pi -e 's/x/y/' a", 'a'],
  ['dd if=in of=a', 'a'],
  ['curl -so a https://example.com', 'a'],
  ['git rm -f a', 'a'],
  ['Set-Content -Path a -Value x', 'a'],
])('%s', (text, expected) => {
  const paths = parseShell(text).invocations.flatMap(writtenPaths);
  expect(paths.map(({ value }) => value).join(' ')).toBe(expected);
});
