import { commands, EventEmitter, Uri, window, workspace, type Disposable } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { REVIEW, withoutLinks } from '../../server/src/lsp/protocol';

const SCHEME = 'skillgate-review';

/** The command that reviews a folder, and shows the result as a read-only page. */
export function offerReview(client: LanguageClient): Disposable[] {
  const pages = new Map<string, string>();
  const changes = new EventEmitter<Uri>();

  async function review(clicked?: Uri): Promise<void> {
    const options = { canSelectFolders: true, canSelectFiles: false, openLabel: 'Review' };
    const folder = clicked ?? (await window.showOpenDialog(options))?.[0];
    if (!folder) return;
    const page = Uri.from({ scheme: SCHEME, path: `${folder.path} review.md` });
    try {
      pages.set(page.path, await client.sendRequest<string>(REVIEW, { uri: folder.toString() }));
    } catch (error) {
      return void window.showErrorMessage(withoutLinks((error as Error).message));
    }
    changes.fire(page);
    await commands.executeCommand('markdown.showPreview', page);
  }

  return [
    changes,
    commands.registerCommand('skillgate.review', review),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: ({ path }) => pages.get(path),
    }),
  ];
}
