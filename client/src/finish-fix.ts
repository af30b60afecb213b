import { TextDocumentChangeReason, Uri, window, workspace, type Disposable, type TextDocument } from 'vscode';
import { withoutLinks, type FixOutcome } from '../../server/src/lsp/protocol';

export type FinishFix = (outcome: FixOutcome) => Promise<void>;

interface FixedFile {
  readonly text: string;
  isAsFixed: boolean;
}

/**
 * Saves a fix's files, since an unsaved gate protects nothing. It saves their Undo too: that deletes the guard from
 * disk at once, and settings that still named it would block every command.
 */
export function createFixFinisher(): Disposable & { readonly finish: FinishFix } {
  const fixedFiles = new Map<string, FixedFile>();

  const listener = workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
    const file = fixedFiles.get(document.uri.toString());
    if (!file || !contentChanges.length) return;
    const wasAsFixed = file.isAsFixed;
    file.isAsFixed = document.getText() === file.text;
    const isUndone = reason === TextDocumentChangeReason.Undo && wasAsFixed;
    const isRedone = reason === TextDocumentChangeReason.Redo && file.isAsFixed;
    // A file that the fix created is emptied and then deleted, and saving would bring it back.
    if ((isUndone && document.getText()) || isRedone) void document.save();
  });

  async function finish({ uris, notice, refused }: FixOutcome): Promise<void> {
    if (refused) return void window.showErrorMessage(withoutLinks(notice));
    const unsaved: string[] = [];
    for (const uri of uris) {
      const document = await workspace.openTextDocument(Uri.parse(uri));
      if (!(await isSaved(document))) unsaved.push(workspace.asRelativePath(document.uri));
      fixedFiles.set(document.uri.toString(), { text: document.getText(), isAsFixed: true });
    }
    if (unsaved.length)
      void window.showErrorMessage(withoutLinks(`The fix is not in force until you save ${unsaved.join(', ')}.`));
    else if (notice) void window.showInformationMessage(withoutLinks(notice), 'OK');
  }

  return { finish, dispose: () => void listener.dispose() };
}

const isSaved = async (document: TextDocument): Promise<boolean> =>
  !document.isDirty || (await document.save()) || !document.isDirty;
