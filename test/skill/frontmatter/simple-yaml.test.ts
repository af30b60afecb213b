import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readSimpleYaml } from '../../../server/src/skill/frontmatter/simple-yaml';
import { readFullYaml } from '../../../server/src/skill/frontmatter/yaml';

const word = fc.constantFrom('Ship', 'it', 'é', '好', 'true', 'True', 'null', '1', '1.2', '1.2.3', '<<', 'a:b', '$x');
const mark = fc.constantFrom(...' :#,-"\'[]{}|>&*!\\\t\u00A0\u3000', ': ', ' #');
const text = fc
  .array(fc.oneof({ arbitrary: word, weight: 5 }, mark), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(''));
const value = fc.oneof(
  text,
  text.map((inner) => `"${inner}"`),
  text.map((inner) => `'${inner}'`),
  fc.array(text, { maxLength: 2 }).map((items) => `[${items.join(', ')}]`),
);
const key = fc.constantFrom('name', 'a-b', 'x', 'null', 'constructor');
const indent = fc.constantFrom('  ', '  ', '  ', '  ', '', ' ', '    ');
const below = (line: fc.Arbitrary<string>) =>
  fc
    .array(fc.tuple(indent, fc.oneof({ arbitrary: line, weight: 6 }, fc.constant(''))), { minLength: 1, maxLength: 3 })
    .map((lines) => lines.map((parts) => `\n${parts.join('')}`).join(''));
const pair = fc.tuple(key, value).map((parts) => parts.join(': '));
const field = fc.oneof(
  pair,
  fc
    .tuple(
      key,
      below(
        fc.oneof(
          pair,
          key.map((name) => `${name}:`),
        ),
      ),
    )
    .map((parts) => parts.join(':')),
  fc.tuple(key, below(value.map((item) => `- ${item}`))).map((parts) => parts.join(':')),
  fc
    .tuple(key, fc.constantFrom(': |', ': >', ': |-', ': >-', ': |+', ': a'), below(text))
    .map((parts) => parts.join('')),
);

it('gives what the YAML library gives, or nothing', () => {
  let read = 0;
  fc.assert(
    fc.property(fc.array(field, { minLength: 1, maxLength: 2 }), (fields) => {
      const source = `${fields.join('\n')}\n`;
      const data = readSimpleYaml(source);
      if (!data) return;
      read++;
      expect(JSON.stringify(readFullYaml(source))).toBe(JSON.stringify({ data }));
    }),
    { numRuns: Number(process.env.RUNS ?? 10_000) },
  );
  expect(read).toBeGreaterThan(500);
});

it('reads the usual shapes itself', () => {
  const source = 'name: a\ndescription: >-\n  b\n  c\ntools:\n  - Bash(git *)\nhint: [d]\nmetadata:\n  v: "1"\n';
  expect(readSimpleYaml(source)).toEqual({
    name: 'a',
    description: 'b c',
    tools: ['Bash(git *)'],
    hint: ['d'],
    metadata: { v: '1' },
  });
});
