import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadFrontmatter } from '../../../server/src/skill/frontmatter/load';
import { InputError } from '../../../server/src/text/input-error';
import { SourceFile } from '../../../server/src/text/source-file';
import { textOf } from '../../../server/src/text/span';
import { OBSERVED, VARIANTS } from './observed';

const loadFile = (text: string) => loadFrontmatter(new SourceFile('/SKILL.md', text), 'skill');
const block = (fields: string) => `---\n${fields}\n---\nBody\n`;
const load = (fields: string) => loadFile(block(fields));

describe('what Claude Code was seen to do', () => {
  it.each(OBSERVED)('$name', ({ text, modelInvocable, outcome }) => {
    const frontmatter = loadFile(text);
    expect(frontmatter.modelInvocable).toBe(modelInvocable);
    expect(frontmatter.fate === 'lost').toBe(outcome === 'all-lost');
  });

  it('holds for generated variants', () => {
    expect(VARIANTS.filter(({ text, modelInvocable }) => loadFile(text).modelInvocable !== modelInvocable)).toEqual([]);
  });
});

describe('values', () => {
  it('reads the typed fields', () => {
    expect(load('name: 3000\narguments: env, tag 1\ncontext: fork\nshell: powershell\nuser-invocable:')).toMatchObject({
      name: '3000',
      argumentNames: ['env,', 'tag'],
      forked: true,
      shell: 'powershell',
      userInvocable: false,
    });
  });

  it('has defaults where there is no block', () => {
    expect(loadFile('# Title\n\n---\n\nText\n\n---\n')).toMatchObject({ fate: 'absent', bodyStart: 0, fields: [] });
  });

  it('takes a block in a code fence for an example', () => {
    expect(loadFile('Write this:\n```yaml\n---\nname: a\n---\n```\n').fate).toBe('absent');
  });

  it('keeps the keys of a lost block, with no values', () => {
    const { fields } = load('description: Use when:\nmodel: haiku');
    expect(fields.map(({ key, value }) => [key, value])).toEqual([
      ['description', undefined],
      ['model', undefined],
    ]);
  });

  it('starts the body right behind three stray dashes', () => {
    const text = block('description: a --- b\nmodel: haiku');
    expect(text.slice(loadFile(text).bodyStart)).toBe('b\nmodel: haiku\n---\nBody\n');
  });
});

describe('tool lists', () => {
  it.each([
    ['Read, Bash(git diff *) Grep', ['Read', 'Bash(git diff *)', 'Grep']],
    ['Bash (git status)', ['Bash', '(git status)']],
    ['Bash(a *, b *)', ['Bash(a *, b *)']],
    ['Bash(a * Write', ['Bash(a * Write']],
    ['Bash(a "(1) b")', ['Bash(a "(1)', 'b")']],
    ['\n  # Read first\n  - Write Bash\n  - "Read"', ['Write', 'Bash', 'Read']],
    ['[5, {a: b}, Bash]', ['Bash']],
    ['|\n  Write', ['Write']],
  ])('splits %j, and finds each entry', (value, entries) => {
    const text = block(`disallowed-tools: ${value}`);
    const { disallowedTools } = loadFile(text);
    expect(disallowedTools.map((entry) => entry.text)).toEqual(entries);
    expect(disallowedTools.map(({ span }) => textOf(text, span))).toEqual(entries);
  });

  it('reads `disallowedTools` only where `disallowed-tools` has no value', () => {
    expect(load('disallowed-tools:\ndisallowedTools: Bash').disallowedTools).toMatchObject([{ text: 'Bash' }]);
    expect(load('disallowed-tools: Edit\ndisallowedTools: Bash').disallowedTools).toMatchObject([{ text: 'Edit' }]);
  });

  it('lets a `*` void the other grants', () => {
    expect(load('allowed-tools: "*, Bash"').allowedTools).toMatchObject([{ text: '*' }]);
  });
});

describe('spans', () => {
  it('leaves the comment out of a value', () => {
    const text = block('model: haiku # cheap\nlicense: "a # b" # c');
    expect(loadFile(text).fields.map(({ valueSpan }) => textOf(text, valueSpan))).toEqual(['haiku', '"a # b"']);
  });

  it('finds nested values in a repaired block with tabs, a BOM and CRLF', () => {
    const raw = `\uFEFF${block('description: a: "b"\nhooks:\n\tStop:\n\t\t- matcher: Bash')}`.replaceAll('\n', '\r\n');
    const file = new SourceFile('/SKILL.md', raw);
    const { fate, spanOf } = loadFrontmatter(file, 'skill');
    expect(fate).toBe('repaired');
    expect(textOf(file.text, spanOf(['hooks', 'Stop', 0, 'matcher'])!)).toBe('Bash');
    expect(textOf(file.text, spanOf(['hooks', 'Stop'], 'key')!)).toBe('Stop');
    expect(spanOf(['hooks', 'Stop', 1])).toBeUndefined();
  });
});

describe('bad input', () => {
  const bomb = (use: (previous: string) => string) =>
    ['a0: &a0 {x: y}', ...Array.from({ length: 11 }, (_, n) => `a${n + 1}: &a${n + 1} ${use(`*a${n}`)}`)].join('\n');
  const nine = (alias: string) => `[${Array(9).fill(alias)}]`;

  it.each([
    ['an alias bomb', bomb(nine), /aliases/],
    ['a merge bomb', bomb((alias) => `{<<: ${nine(alias)}}`), /aliases/],
    ['a bomb of keys', bomb((alias) => `{? ${nine(alias)} : x}`), /aliases/],
    ['a cycle', 'a: &a\n  - *a', /nesting/],
    ['deep brackets', `a: ${'['.repeat(20_000)}`, /nesting/],
    ['deep lists', `a:\n  ${'- '.repeat(20_000)}x`, /nesting/],
    ['a huge block', `a: ${'"'.repeat(60_000)}`, /characters/],
    ['brackets over many lines', `a: ${'[\n  '.repeat(5000)}`, /nesting/],
    ['endless keys', 'a: b\n'.repeat(5000), /keys/],
    ['an endless tool list', `allowed-tools: ${'Read '.repeat(5000)}`, /entries/],
  ])('refuses %s by name', (_, fields, cause) => {
    expect(() => load(fields)).toThrow(InputError);
    expect(() => load(fields)).toThrow(cause);
  });

  it('takes many broken lines for no nesting', () => {
    expect(load('a: b: c\n'.repeat(100)).fate).toBe('repaired');
    expect(load('a: b:\n'.repeat(100)).fate).toBe('lost');
  });

  it('keeps every span inside the file, whatever is typed', () => {
    const piece = fc.constantFrom('---', '\n', '\n', '\r\n', 'allowed-tools', 'a', ': ', ...' \t"\'[]{}#|>-(),*&!');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const file = new SourceFile('/SKILL.md', `---\n${pieces.join('')}\n---\n`);
        const { fields, allowedTools, loss } = loadFrontmatter(file, 'skill');
        const spans = [...fields, ...allowedTools, ...(loss ? [loss] : [])].map(({ span }) => span);
        return spans.every(({ start, end }) => start >= 0 && start <= end && end <= file.text.length);
      }),
      { numRuns: 2000 },
    );
  });
});
