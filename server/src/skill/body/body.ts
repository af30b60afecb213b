import type { Danger } from '../../hazards/danger';
import type { Location } from '../../text/source-file';
import type { Span } from '../../text/span';

export interface Body {
  /** The destructive commands that the skill tells the agent to run, in order. */
  readonly commands: readonly Command[];
  /** Every `!` command, harmless ones too. */
  readonly loadTimeCommands: readonly LoadTimeCommand[];
  readonly ignores: readonly IgnoreComment[];
  /** Found on demand: most skills have no command that needs them. */
  readonly checkpoints: () => readonly Checkpoint[];
}

export interface Command {
  /** In the skill's own file: from the program to its last argument, or the link or call that leads to `inner`. */
  readonly span: Span;
  readonly text: string;
  readonly danger: Danger;
  /** `Bash`, `PowerShell`, or an MCP tool's name. */
  readonly tool: string;
  /** What the agent may send to run it: the whole statement, and its whole code block if that differs. */
  readonly calls: readonly string[];
  readonly checkpoint?: Checkpoint;
  /** Set for a `!` command. */
  readonly loadTime?: LoadTimeCommand;
  /** The destructive command inside the script, task or linked file. */
  readonly inner?: Location;
}

export interface Checkpoint {
  /** The words that ask for a go-ahead, within one line. */
  readonly span: Span;
  readonly layer: 'text' | 'question';
  /** A rule for the whole skill ("never push without asking"), not a step of it. */
  readonly skillWide: boolean;
}

export interface LoadTimeCommand {
  /** With its `!` and backticks or fence. */
  readonly span: Span;
  readonly code: Span;
}

export interface IgnoreComment {
  readonly span: Span;
  readonly rules: readonly string[];
  readonly reason: string;
  /** The next block. */
  readonly silences: Span;
}
