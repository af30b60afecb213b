/** A project for a rule's manual page: one Bash hook and its script. */
export const hookExample = (command: string, script: string): Record<string, string> => ({
  '.claude/settings.json': `{
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Bash",
        "hooks": [{ "type": "command", "command": ${JSON.stringify(command)} }]
      }
    ]
  }
}
`,
  '.claude/hooks/guard.sh': `#!/bin/sh\n${script}`,
});
