import { DOCS, type Fact } from './fact';

export const HOOKS_DOCS = `${DOCS}/hooks`;

export const HOOK_EVENTS: Readonly<Record<string, Fact>> = {
  PreToolUse: {
    does: 'Fires before a tool call, and can block it or ask the user, also with permissions bypassed.',
    doesNot: 'It never sees a `!` command or a typed `/name`. Exit 1 does not block: exit 2 does.',
  },
  PostToolUse: { does: 'Fires after a tool call has succeeded.', doesNot: 'It cannot stop the call, which has run.' },
  PostToolUseFailure: { does: 'Fires after a tool call has failed.', doesNot: 'It cannot stop the call.' },
  PostToolBatch: { does: 'Fires after a batch of tool calls has finished.', doesNot: 'It cannot stop those calls.' },
  PermissionRequest: {
    does: "Fires when a permission prompt is due, and can answer in the user's place.",
    doesNot: 'It guards nothing where no prompt is due, as with permissions bypassed.',
  },
  PermissionDenied: { does: 'Fires after auto mode has denied a tool call.' },
  UserPromptSubmit: {
    does: 'Fires when a prompt is submitted, and can block it.',
    doesNot: "It does not prove that a person typed it: the model's notifications and scheduled prompts fire it too.",
  },
  UserPromptExpansion: {
    does: 'Fires when a typed `/name` expands, and can block it.',
    doesNot: "It does not fire for the Skill tool, and a skill's own hook misses that skill's first invocation.",
  },
  PreSkillShellCommand: {
    does: "Fires before a skill's `!` command, and can block it.",
    doesNot: "In a skill's frontmatter it comes too late for that skill's own commands. `ask` blocks without asking.",
  },
  SessionStart: {
    does: 'Fires when a conversation starts or resumes.',
    doesNot: "A skill's hooks are absent until the skill is invoked, so they miss the start.",
  },
  SessionEnd: { does: 'Fires when the conversation ends.' },
  Setup: { does: 'Fires when Claude Code is started to initialise or maintain a project.' },
  Stop: { does: 'Fires when the model ends its turn, and can make it go on.', doesNot: 'It stops no command.' },
  StopFailure: { does: 'Fires when an API error ends the turn.' },
  Interrupt: { does: 'Fires when a turn is interrupted.' },
  SubagentStart: { does: 'Fires when a subagent starts.' },
  SubagentStop: { does: 'Fires when a subagent finishes.' },
  PreCompact: { does: 'Fires before the conversation is compacted.' },
  PostCompact: { does: 'Fires after the conversation is compacted.' },
  PreModelSwitch: { does: 'Fires before the model is switched.' },
  PostModelSwitch: { does: 'Fires after the model is switched.' },
  Notification: { does: 'Fires when Claude Code sends a notification.' },
  MessageDisplay: { does: "Fires while the model's text is shown." },
  TeammateIdle: { does: 'Fires when an agent of a team is about to go idle.' },
  TaskCreated: { does: 'Fires when a task is added to the task list.' },
  TaskCompleted: { does: 'Fires when a task is marked as done.' },
  Elicitation: { does: 'Fires when an MCP server asks the user for input.' },
  ElicitationResult: { does: 'Fires when the user has answered an MCP server.' },
  ConfigChange: {
    does: 'Fires when a settings file changes. Exit 2 keeps the old settings for this conversation.',
    doesNot: 'It does not undo the change on disk, or notice an edited hook script.',
  },
  WorktreeCreate: { does: 'Fires when a worktree is to be created.' },
  WorktreeRemove: { does: 'Fires when a worktree is to be removed.' },
  InstructionsLoaded: { does: 'Fires when a CLAUDE.md or a rules file is loaded.' },
  CwdChanged: { does: 'Fires when the working folder changes.' },
  FileChanged: { does: 'Fires when a watched file changes.' },
  DirectoryAdded: { does: 'Fires when a working folder is added.' },
};
