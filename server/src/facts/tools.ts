import { DOCS, lookUp, type Fact } from './fact';

export const TOOLS_DOCS = `${DOCS}/tools-reference`;

export interface ToolFact extends Fact {
  /** It `writes` or executes, or it `delegates`: starts or steers other work. */
  readonly power?: 'writes' | 'delegates';
}

const NAME_ONLY: ToolFact = { does: 'A built-in tool that only some set-ups of Claude Code offer.' };

export const TOOLS: Readonly<Record<string, ToolFact>> = {
  Bash: {
    power: 'writes',
    does: 'Runs shell commands. An entry for it covers Monitor too.',
    doesNot:
      'A pattern matches the command as written: `Bash(kubectl apply *)` misses `kubectl -n prod apply`. It does not cover PowerShell.',
    example: 'Bash(git diff *)',
  },
  PowerShell: {
    power: 'writes',
    does: 'Runs PowerShell commands. On Windows it is usually the main shell.',
    doesNot: 'Entries and matchers for Bash do not cover it.',
  },
  Read: {
    does: 'Reads a file.',
    doesNot: 'Listing it alone does not make a skill read-only.',
    example: 'Read(docs/**)',
  },
  Edit: {
    power: 'writes',
    does: 'Changes part of a file. With a path it covers Write and `>` redirects too.',
    doesNot: 'A bare `Edit` does not cover Write, and the shell can still change files.',
    example: 'Edit(src/**)',
  },
  Write: {
    power: 'writes',
    does: 'Creates or overwrites a file.',
    doesNot: '`Write(path)` restricts nothing: use `Edit(path)`.',
  },
  NotebookEdit: {
    power: 'writes',
    does: 'Changes a Jupyter notebook.',
    doesNot: 'Bare Edit and Write do not cover it.',
  },
  Glob: { does: 'Finds files by name.', doesNot: 'It may be offered only once Bash is disallowed.' },
  Grep: { does: 'Searches in files.', doesNot: 'It may be offered only once Bash is disallowed.' },
  WebFetch: { does: 'Fetches a web page.', example: 'WebFetch(domain:example.com)' },
  WebSearch: { does: 'Searches the web.' },
  AskUserQuestion: {
    does: 'Asks the user and waits, also with permissions bypassed.',
    doesNot: 'It is no gate: the model may never call it, a "no" stops nothing, and a fork does not have it.',
  },
  Agent: {
    power: 'delegates',
    does: 'Starts a subagent, which inherits `disallowed-tools`.',
    doesNot: "The skill's own `hooks` do not see a subagent's calls.",
  },
  Skill: {
    power: 'delegates',
    does: 'Lets the model invoke a skill.',
    doesNot: 'A typed `/name` does not go through it.',
    example: 'Skill(deploy)',
  },
  Monitor: { power: 'writes', does: 'Runs a command in the background and watches its output. Bash entries cover it.' },
  CronCreate: { power: 'writes', does: 'Schedules a later prompt, and can write a task file to do so.' },
  CronDelete: { power: 'writes', does: 'Cancels a scheduled prompt.' },
  CronList: { does: 'Lists the scheduled prompts.' },
  ScheduleWakeup: { power: 'delegates', does: 'Schedules a later turn.' },
  EnterWorktree: { power: 'writes', does: 'Creates a git worktree and moves into it.' },
  ExitWorktree: { power: 'writes', does: 'Leaves a git worktree, and can remove it.' },
  EnterPlanMode: { does: 'Switches to plan mode.' },
  ExitPlanMode: { does: 'Presents the plan and asks to leave plan mode.' },
  Workflow: { power: 'delegates', does: 'Runs a workflow of subagents.' },
  SendMessage: { power: 'delegates', does: 'Sends a message to another agent.' },
  ListAgents: { does: 'Lists the agents that can be sent a message.' },
  TaskStop: { power: 'delegates', does: 'Stops a background task.' },
  RemoteTrigger: { power: 'delegates', does: 'Manages and starts remote runs.' },
  ToolSearch: { does: 'Loads tools that are not offered from the start.' },
  TodoWrite: { does: "Rewrites the conversation's task list." },
  TaskCreate: { does: 'Adds a task to the task list.' },
  TaskGet: { does: 'Reads one task of the task list.' },
  TaskList: { does: 'Reads the task list.' },
  TaskUpdate: { does: 'Changes a task of the task list.' },
  LSP: { does: 'Asks a language server about code.' },
  ListMcpResourcesTool: { does: 'Lists the resources of MCP servers.' },
  ReadMcpResourceTool: { does: 'Reads a resource of an MCP server.' },
  ReadMcpResourceDirTool: { does: 'Lists a folder of resources of an MCP server.' },
  WaitForMcpServers: { does: 'Waits for MCP servers to connect.' },
  PushNotification: { does: 'Sends the user a notification.' },
  SendUserFile: { does: 'Sends the user a file.' },
  SendUserMessage: { does: 'Sends the user a message.' },
  Artifact: NAME_ONLY,
  ClaudeDesign: NAME_ONLY,
  EndConversation: NAME_ONLY,
  OfferChromeSetup: NAME_ONLY,
  Projects: NAME_ONLY,
  propose_skills: NAME_ONLY,
  ReadNotifications: NAME_ONLY,
  ReportFindings: NAME_ONLY,
  SendFeedback: NAME_ONLY,
  SetGoal: NAME_ONLY,
  ShareOnboardingGuide: NAME_ONLY,
  ShowOnboardingRolePicker: NAME_ONLY,
  SubagentHandback: NAME_ONLY,
};

/** Other names that work. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
  ListPeers: 'ListAgents',
  Brief: 'SendUserMessage',
  ProposeGoal: 'SetGoal',
  ListMcpResources: 'ListMcpResourcesTool',
  ReadMcpResource: 'ReadMcpResourceTool',
  ReadMcpResourceDir: 'ReadMcpResourceDirTool',
};

/** Names that match nothing any more, with the tool that does their job now. */
export const RETIRED_TOOLS: Readonly<Record<string, string>> = {
  MultiEdit: 'Edit',
  NotebookRead: 'Read',
  LS: 'Glob',
  SlashCommand: 'Skill',
  TodoRead: 'TaskList',
};

export const MCP_TOOL: ToolFact = {
  does: 'A tool of an MCP server, named `mcp__server__tool`.',
  doesNot: 'Entries for Bash, Edit and Write do not cover it, though it may change things too.',
  example: 'mcp__github__*',
};

/** What `disallowed-tools` must list so that a skill changes nothing, itself or through other work. */
export const WRITE_TOOLS: readonly string[] = [
  'Bash',
  'PowerShell',
  'Edit',
  'Write',
  'NotebookEdit',
  'EnterWorktree',
  'ExitWorktree',
  'CronCreate',
  'ScheduleWakeup',
  'Agent',
  'Workflow',
  'SendMessage',
  'Skill',
  'mcp__*',
];

export const toolFact = (name: string): ToolFact | undefined =>
  name.startsWith('mcp__') ? MCP_TOOL : lookUp(TOOLS, lookUp(TOOL_ALIASES, name) ?? name);
