import { FileChangeType, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { ancestors } from '../workspace/paths';
import type { Auditor } from './audit';
import type { Context } from './context';
import { pathOfUri } from './convert';
import type { Publisher } from './diagnostics';
import { createWatchers } from './watchers';

/** A new or deleted file of any other name changes no list of skills. A folder has no extension, as a rule. */
const MAY_CHANGE_SKILLS = /\.md$|\/\.?[^/.]*$|\/(skillgate|plugin|hooks)\.json$/i;

/** Keeps the service in step with the editor's buffers and with the disk. */
export function synchronise(context: Context, publisher: Publisher, auditor: Auditor): void {
  const { connection, service, openDocuments, folders, capabilities } = context;
  const { files } = service;
  const documents = new TextDocuments(TextDocument);
  const watchers = createWatchers(context);

  const onPath =
    (handle: (path: string, document: TextDocument) => void) =>
    ({ document }: { document: TextDocument }): void => {
      const path = pathOfUri(document.uri);
      if (path !== undefined) handle(path, document);
    };

  /** Watchers miss changes, as in a folder that did not exist at the start. */
  function reread(path: string): void {
    files.changed(watchers.areSupported ? path : (ancestors(path).at(-1) ?? path));
    files.refresh();
    publisher.surroundingsChanged();
  }

  documents.onDidOpen(
    onPath((path) => {
      reread(path);
      watchers.watchProjectOf(path);
    }),
  );
  documents.onDidChangeContent(
    onPath((path, document) => {
      openDocuments.set(path, document);
      files.setBuffer(path, document.getText());
      publisher.documentChanged(path);
    }),
  );
  documents.onDidSave(onPath(reread));
  documents.onDidClose(
    onPath((path, { uri }) => {
      openDocuments.delete(path);
      files.setBuffer(path, undefined);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
      publisher.documentChanged(path);
    }),
  );
  documents.listen(connection);

  connection.onDidChangeWatchedFiles(({ changes }) => {
    let matters = false;
    for (const { uri, type } of changes) {
      const path = pathOfUri(uri);
      if (path === undefined || /\/(\.git|node_modules)\//.test(path)) continue;
      const isListChange =
        type === FileChangeType.Changed ? /\/(skillgate\.json|\.gitignore)$/.test(path) : MAY_CHANGE_SKILLS.test(path);
      if (isListChange) auditor.rescan();
      if (files.changed(path) || isListChange) matters = true;
    }
    if (!matters) return;
    files.refresh();
    publisher.surroundingsChanged();
  });

  connection.onInitialized(() => {
    watchers.watchWorkspace();
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const { uri } of removed) folders.delete(pathOfUri(uri) ?? '');
      for (const path of added.flatMap(({ uri }) => pathOfUri(uri) ?? [])) folders.add(path);
      auditor.rescan();
      publisher.surroundingsChanged();
    });
  });
}
