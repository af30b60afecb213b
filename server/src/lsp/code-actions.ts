import type { CodeAction, CodeActionParams, Command } from 'vscode-languageserver';
import { callsToProve } from '../coverage/calls-to-prove';
import { judge } from '../coverage/judge';
import { commandsAt } from '../fixes/gates/commands';
import type { FixRequest } from '../service/fix-request';
import { menuAt, type Choice } from '../service/menu';
import { pathOf } from '../text/edits';
import { overlaps } from '../text/span';
import { PROVE, SHOW_OUTCOME } from './commands';
import { skillFor, uriFor, type Context } from './context';
import { diagnosticOf, pathOfUri, spanOf } from './convert';
import type { Publisher } from './diagnostics';
import { plannedFix, workspaceEdit } from './edits';
import { FINISH_FIX, type FixOutcome } from './protocol';

/** What an unresolved action carries. */
interface Pending {
  readonly request: FixRequest;
  readonly version?: number;
}

export function codeActions(context: Context, publisher: Publisher, params: CodeActionParams): CodeAction[] {
  const { textDocument, range } = params;
  const path = pathOfUri(textDocument.uri);
  if (path === undefined) return [];
  const line = range.start.line + 1;
  const findings = publisher.findingsIn(path).filter(({ file, span }) => {
    const lines = { start: file.lineSpan(line).start, end: spanOf(file, range).end };
    return overlaps(span, { start: lines.start, end: Math.max(lines.end, file.lineSpan(line).end) });
  });
  const { only } = params.context;
  const isWanted = ({ kind }: { kind?: string }): boolean => !only || only.some((wanted) => kind?.startsWith(wanted));
  const choices = menuAt(skillFor(context, textDocument.uri), line, findings).filter(isWanted);
  return [...choices.map((choice) => actionOf(context, choice)), ...proveActions(context, params).filter(isWanted)];
}

export function resolveCodeAction(context: Context, action: CodeAction): CodeAction {
  if (!action.data) return action;
  const { request, version } = action.data as Pending;
  const { edit, outcome } =
    context.openDocuments.get(request.path)?.version === version
      ? plannedFix(context, request)
      : { edit: undefined, outcome: refusal('The file changed after the menu was opened. Pick the fix again.') };
  return { ...action, edit, command: followUp(context, outcome) };
}

function actionOf(context: Context, { title, kind, preferred, disabled, fix, finding }: Choice): CodeAction {
  const action: CodeAction = { title, kind, isPreferred: preferred, diagnostics: finding && [diagnosticOf(finding)] };
  if (disabled) return { ...action, disabled: { reason: disabled }, command: followUp(context, refusal(disabled)) };
  if ('change' in fix) {
    const outcome = { uris: [uriFor(context, pathOf(fix.change))], notice: '' };
    const command = context.options.skillgateClient ? followUp(context, outcome) : undefined;
    return { ...action, edit: workspaceEdit(context, [fix.change]), command };
  }
  const data: Pending = { request: fix.request, version: context.openDocuments.get(fix.request.path)?.version };
  const resolvable = context.capabilities.textDocument?.codeAction?.resolveSupport?.properties ?? [];
  if (resolvable.includes('edit') && resolvable.includes('command')) return { ...action, data };
  return { ...resolveCodeAction(context, { ...action, data }), data: undefined };
}

const refusal = (notice: string): FixOutcome => ({ uris: [], notice, refused: true });

/** Only our own client can save files; to others the server shows the notice. */
const followUp = ({ options }: Context, outcome: FixOutcome): Command => ({
  title: 'Finish the fix',
  command: options.skillgateClient ? FINISH_FIX : SHOW_OUTCOME,
  arguments: [outcome],
});

function proveActions(context: Context, { textDocument: { uri }, range }: CodeActionParams): CodeAction[] {
  const found = skillFor(context, uri);
  if (!found) return [];
  const { skill, project } = found;
  const isInQuestion = commandsAt(skill, range.start.line + 1)
    .map((command) => judge(command, skill, project))
    .some(({ coverage, related }) => coverage === 'unknown' || related.length);
  if (!isInQuestion || !callsToProve(skill, project).length) return [];
  const title = 'Prove: run the real hooks on these commands';
  const disabled = context.options.trusted ? undefined : { reason: 'The workspace is not trusted.' };
  return [{ title, kind: 'quickfix', disabled, command: { title, command: PROVE, arguments: [uri] } }];
}
