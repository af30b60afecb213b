export const SKILL = '.claude/skills/deploy/SKILL.md';
export const SETTINGS = '.claude/settings.json';
export const SCRIPT = '.claude/hooks/guard.sh';

/** A skill with a sound frontmatter. Its body starts on line 4. */
export const skillWith = (body: string) => `---\ndescription: Deploy the shop\n---\n${body}\n`;

/** The checkpoint is on line 4, the command on line 6. */
export const DEPLOY = skillWith('STOP and confirm with the user.\n\nThen run `kubectl apply -f k8s/`.');

export const DENIED = { permissions: { deny: ['Bash(kubectl *)'] } };

/** Settings that start SCRIPT before each shell call, and the script. */
export const hookWith = (script: string) => ({
  [SETTINGS]: {
    hooks: {
      PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: `sh "$CLAUDE_PROJECT_DIR/${SCRIPT}"` }] }],
    },
  },
  [SCRIPT]: script,
});

export const exitsOnApply = (code: number) =>
  `if grep -q "kubectl apply"; then\n  echo "Blocked: deploy by hand" >&2\n  exit ${code}\nfi\n`;

/** It blocks, and leaves the file `ran` in the home folder, through a program that no simulation has. */
export const OPAQUE_HOOK = `mkfifo "$HOME/pipe" && rm "$HOME/pipe" && touch "$HOME/ran"\n${exitsOnApply(2)}`;
