import fc from 'fast-check';

const command = fc.constantFrom(
  'kubectl apply -f k8s/',
  'git push --force origin <branch>',
  'cd 世界 && terraform destroy',
  'echo 🚀;\tnpm publish',
  'sudo rm -rf /var/lib/shop',
  'psql -c "DROP TABLE users"',
  'for n in a b; do helm uninstall $n; done',
  'git -C "$ARGUMENTS" reset --hard',
  "awk '{print $1}' log",
  'git status',
);

const placing = fc.constantFrom(
  'Run `@`.',
  '🚀 世界\tthen run `@`.',
  '```bash\n@\n```',
  '~~~\n$ @\n~~~',
  '1. Run:\n\n\t```sh\n\t@\n\t```',
  '- Run `@`',
  '> Run `@`',
  '| step | how |\n| --- | --- |\n| 世界 | Run `@` |',
  'State: !`@`',
);

const prose = fc.constantFrom(
  'STOP and confirm with the user.',
  'Use AskUserQuestion to get approval.',
  'Then write `posts/draft.md`.',
  'This skill cannot modify files.',
  'See [the notes](notes.md).',
  '## Step 1: Look 👀',
  '## Step 2: 发布',
  '<!-- a note -->',
);

const field = fc.constantFrom(
  'description: Ship 🚀: 快',
  'name: deploy',
  'argument-hint: [a] [b]',
  'allowed-tools: Read, Bash (git status)',
  'allowed-tools:\n  - Bash',
  'disallowed-tools: Edit, Write',
  'disable_model_invocation: true',
  'context: fork',
  'colour: 红',
);

/** Skills as people write them. */
export const skills = fc
  .tuple(
    fc.option(fc.uniqueArray(field, { maxLength: 4, selector: (line) => line.split(':')[0] })),
    fc.array(
      fc.oneof(
        prose,
        fc.tuple(placing, command).map(([place, text]) => place.replace('@', () => text)),
      ),
      {
        minLength: 1,
        maxLength: 7,
      },
    ),
  )
  .map(([fields, blocks]) => `${fields ? ['---', ...fields, '---\n'].join('\n') : ''}${blocks.join('\n\n')}\n`);

const debris = fc.oneof(
  fc.constantFrom(...'`\'"\\$({[<>|&*!#:-\t\r\n\0\uD83D\uFEFF'.split(''), '```', '---', '$(', '<<E', '<!--', '\n    '),
  fc.string({ unit: 'grapheme', maxLength: 3 }),
);

/** Skills in the middle of being typed: pieces are cut out, and stray characters put in. */
export const damagedSkills = fc
  .tuple(skills, fc.array(fc.tuple(fc.nat(999), fc.nat(8), debris), { maxLength: 6 }))
  .map(([skill, cuts]) =>
    cuts.reduce((text, [place, length, put]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + put + text.slice(at + length);
    }, skill),
  );
