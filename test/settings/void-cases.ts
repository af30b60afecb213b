// Content beside a deny rule, and whether Claude Code 2.1.358 then drops the file. The runtime suite plays these again.
const HANDLER = { type: 'command', command: 'true' };
const GROUPS = [{ matcher: 'Edit', hooks: [HANDLER] }];
const hook = (handler: unknown, event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher: 'Edit', hooks: [handler] }] },
});

export const VOIDING: object[] = [
  hook({ ...HANDLER, timeout: 0 }),
  hook({ ...HANDLER, shell: 'zsh' }),
  hook({ type: 'http', url: 'nope' }),
  hook({ type: 'mcp_tool', server: 'x' }),
  hook('x', 'PreSkillShellCommand'),
  { hooks: { PreToolUse: {} } },
  { hooks: { PreToolUse: [{ matcher: null, hooks: [HANDLER] }] } },
  { hooks: GROUPS },
  { hooks: GROUPS[0] },
  { hooks: { hooks: { PreToolUse: GROUPS } } },
  { preToolUse: GROUPS },
  { other: { PreToolUse: GROUPS } },
  { permissions: { additionalDirectories: [1] } },
  { permissions: { disableBypassPermissionsMode: true } },
  { model: null },
  { cleanupPeriodDays: 1.5 },
  { includeCoAuthoredBy: 'false' },
  { statusLine: { command: 'x' } },
  { enabledPlugins: { a: 'yes' } },
  { sandbox: { network: { allowedDomains: 'x' } } },
  { skillOverrides: { a: 'nope' } },
];

export const FORGIVEN: object[] = [
  hook('x', 'UserPromptExpansion'),
  hook('x', 'preToolUse'),
  { hooks: { PreToolUse: null } },
  { hooks: ['x'] },
  { Stop: GROUPS },
  { permissions: { allow: [5], defaultMode: 'manual' } },
  { env: { A: 1, B: null } },
  { effortLevel: 'nope', theme: 5 },
  { attribution: { commit: '', pr: '' }, enabledPlugins: { 'a@b': true }, statusLine: HANDLER },
];
