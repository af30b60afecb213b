import { parseShell } from '../shell/parse';
import type { Match } from './matcher';
import { matchesCommand, namesTool, parseRule } from './permission-rules';

export interface ToolUse {
  /** `Bash`, `PowerShell`, or an MCP tool's name. */
  readonly tool: string;
  readonly command: string;
}

const SEEN_THROUGH = ['timeout', 'nohup', 'command', 'exec', 'env', 'sudo', 'xargs'];

/** Whether a deny rule, an ask rule or a `disallowed-tools` entry stops this use of a tool. */
export function ruleMatches(text: string, { tool, command }: ToolUse): Match {
  const rule = parseRule(text);
  const { content } = rule;
  if (content === undefined) return namesTool(rule, tool) ? 'yes' : 'no';
  if (rule.tool !== tool || tool.startsWith('mcp__')) return 'no';
  const spellings = parseShell(command)
    .invocations.filter(({ wrappers }) => wrappers.every((wrapper) => SEEN_THROUGH.includes(wrapper)))
    .map(({ program, args }) => [program, ...args.map(({ value }) => value)].join(' '));
  return [command, ...spellings].some((spelling) => matchesCommand(content, spelling)) ? 'yes' : 'no';
}
