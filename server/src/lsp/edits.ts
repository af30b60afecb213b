import type { CreateFile, DeleteFile, TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver';
import { planFor, type FixRequest } from '../service/fix-request';
import { insertAt, pathOf, type FileChange } from '../text/edits';
import { InputError } from '../text/input-error';
import { uriFor, type Context } from './context';
import { rangeOf } from './convert';
import type { PlannedFix } from './protocol';

const FILE_START = { line: 0, character: 0 };

/** A refusal comes back as an outcome, for the user to read. */
export function plannedFix(context: Context, request: FixRequest): PlannedFix {
  try {
    const { changes, notice } = planFor(context.service, request);
    const uris = changes.filter(({ kind }) => kind !== 'delete').map((change) => uriFor(context, pathOf(change)));
    const edit = workspaceEdit(context, [...changes, ...undoAnchor(context, request.path, changes)]);
    return { edit, outcome: { uris, notice: notice.join(' ') } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { outcome: { uris: [], notice: error.message, refused: true } };
  }
}

/** VS Code undoes an edit only from a file that it touched. An empty edit lets the user undo it from where they are. */
function undoAnchor(
  { options, openDocuments, service }: Context,
  path: string,
  changes: readonly FileChange[],
): FileChange[] {
  const isNeeded =
    options.skillgateClient && openDocuments.has(path) && changes.length && !changes.map(pathOf).includes(path);
  const file = isNeeded ? service.files.edited().workspace.read(path) : undefined;
  return file ? [{ kind: 'edit', file, edits: [insertAt(0, '')] }] : [];
}

/** File operations come first: VS Code undoes the whole edit in one step only in that order. */
export function workspaceEdit(context: Context, changes: readonly FileChange[]): WorkspaceEdit {
  const operations = changes.flatMap((change): (CreateFile | DeleteFile)[] =>
    change.kind === 'edit' ? [] : [{ kind: change.kind, uri: uriFor(context, pathOf(change)) }],
  );
  const textEdits = changes.flatMap((change): TextDocumentEdit[] => {
    if (change.kind === 'delete') return [];
    const path = pathOf(change);
    const edits =
      change.kind === 'create'
        ? [{ range: { start: FILE_START, end: FILE_START }, newText: change.text }]
        : change.edits.map(({ span, text }) => ({
            range: rangeOf(change.file, span),
            newText: text.replaceAll('\n', change.file.lineEnd),
          }));
    const version = change.kind === 'edit' ? (context.openDocuments.get(path)?.version ?? null) : null;
    return [{ textDocument: { uri: uriFor(context, path), version }, edits }];
  });
  return { documentChanges: [...operations, ...textEdits] };
}
