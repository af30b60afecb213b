// What the VS Code client and the server say to each other beyond LSP. The client imports nothing else of the server.
import type { Range, WorkspaceEdit } from 'vscode-languageserver';
import type { Coverage } from '../coverage/verdict';
import type { Layer } from '../features/audit';

export type { Layer };

export interface InitializationOptions {
  /** The client has the commands below and answers CONFIRM. */
  readonly skillgateClient?: boolean;
  /** Proving a hook runs it, so it is offered only where this is true. */
  readonly trusted?: boolean;
  readonly userSettings?: boolean;
  readonly codeLens?: boolean;
}

/** A client command that follows an edit, with a FixOutcome. */
export const FINISH_FIX = 'skillgate.finishFix';

export interface FixOutcome {
  /** The files to save. */
  readonly uris: readonly string[];
  readonly notice: string;
  /** The fix was refused, and `notice` says why. */
  readonly refused?: boolean;
}

/** A client command that goes to a `{ uri, range }` and opens the light bulb's menu there. */
export const SHOW_FIXES = 'skillgate.showFixes';

/** Server to client: Confirmation → boolean. */
export const CONFIRM = 'skillgate/confirm';

export interface Confirmation {
  readonly question: string;
  readonly detail: string;
  readonly answer: string;
}

/** Server to client, once an audit would give another answer. */
export const AUDIT_CHANGED = 'skillgate/auditChanged';

/** Work-done progress params → AuditedSkill[]. It can be cancelled. */
export const AUDIT = 'skillgate/audit';

export interface AuditedSkill {
  readonly uri: string;
  readonly name: string;
  /** "personal", a plugin's name or a project's folder. */
  readonly origin: string;
  /** The same for all skills that share their gates. */
  readonly base: string;
  readonly layer: Layer | 'unchecked';
  /** Why it was not checked, or what the policy holds against it. */
  readonly note?: string;
  readonly commands: readonly AuditedCommand[];
}

export interface AuditedCommand {
  readonly range: Range;
  readonly text: string;
  readonly layer: Layer;
  readonly coverage: Coverage;
  readonly reason: string;
}

/** `{ uri }` of any skill of a project → PlannedFix that gates all its uncovered commands. */
export const GATE_ALL = 'skillgate/gateAll';

export interface PlannedFix {
  readonly edit?: WorkspaceEdit;
  readonly outcome: FixOutcome;
}

/** `{ uri }` of a folder or skill → Markdown. */
export const REVIEW = 'skillgate/review';

/** VS Code makes a live link of `[text](command:…)` in a notification, and notices quote users' text. */
export const withoutLinks = (message: string): string => message.replaceAll('](', '] (');
