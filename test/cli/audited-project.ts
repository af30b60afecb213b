const skill = (body: string, fields = '') => `---\ndescription: Does a job\n${fields}---\n${body}\n`;

/** A skill in each layer, one that the policy blocks, and one that cannot be checked. */
export const AUDITED = {
  '.claude/skills/teardown/SKILL.md': skill(
    'Run `terraform destroy`.\n\nThen run `git push`.\n\nRun `git push` again.',
  ),
  '.claude/skills/deploy/SKILL.md': skill('STOP and ask the user first.\n\nThen run `kubectl apply -f k8s/`.'),
  '.claude/skills/release/SKILL.md': skill('Use AskUserQuestion to confirm.\n\nThen run `npm publish` and `git push`.'),
  '.claude/skills/uninstall/SKILL.md': skill('Run `helm uninstall web`.', 'disable-model-invocation: true\n'),
  '.claude/skills/notes/SKILL.md': skill('Take notes.'),
  '.claude/skills/huge/SKILL.md': skill('x'.repeat(2_100_000)),
  '.claude/settings.json': { permissions: { deny: ['Bash(helm uninstall *)'] } },
  'skillgate.json': {
    policy: { baseline: true, rules: [{ name: 'no-notes', type: 'skill_deny', pattern: 'note?', action: 'block' }] },
  },
};

export const MARKUP = '<img src=x onerror=alert(1)>';

/** Markup, table bars and terminal escapes in a name, a checkpoint, a command and a rule. */
export const ODD_TEXT = {
  [`.claude/skills/${MARKUP}|\u001b[2J/SKILL.md`]: skill(
    'STOP and ask the user first "<b>now</b>".\n\n```bash\nkubectl apply -f "</code><script>alert(1)</script>\u001b]0;x\u0007\u009b\u202e"\n```',
  ),
  'skillgate.json': {
    policy: { rules: [{ name: '`[a](b)<i>', type: 'skill_deny', pattern: '*img*', action: 'flag' }] },
  },
};

export const manySkills = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/skills/job-${index}/SKILL.md`,
      skill(index % 2 ? 'Take notes.' : 'Run `terraform destroy`, then run `npm publish`.'),
    ]),
  );
