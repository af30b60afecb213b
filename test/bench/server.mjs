import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { DIST } from './project.mjs';

const PATIENCE_MS = 30_000;
export const PROBE = ['--require', join(import.meta.dirname, 'probe.cjs')];

/** Runs `work` with the built server, as an editor that has the project open. */
export async function withServer({ root, env }, nodeArgs, work) {
  const stdio = ['pipe', 'pipe', 'inherit', ...(nodeArgs.includes(PROBE[1]) ? ['ipc'] : [])];
  const server = spawn(process.execPath, [...nodeArgs, join(DIST, 'server.js'), '--stdio'], { cwd: root, env, stdio });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onRequest(() => null);
  connection.listen();
  try {
    const workspaceFolders = [{ uri: pathToFileURL(root).href, name: 'project' }];
    await connection.sendRequest('initialize', { processId: null, rootUri: null, workspaceFolders, capabilities: {} });
    await connection.sendNotification('initialized', {});
    return await work({
      open: (path, text) => typist(connection, pathToFileURL(join(root, path)).href, text),
      audit: () => connection.sendRequest('skillgate/audit', {}),
      async memory() {
        server.send('memory');
        return (await once(server, 'message'))[0];
      },
    });
  } finally {
    connection.dispose();
    server.kill();
  }
}

/** Each call types a new command at the end of the skill, and gives the milliseconds until that one is flagged. */
function typist(connection, uri, skill) {
  const lead = `${skill}\n\n## Ship\n\nSTOP and ask the user first.\n\n\`\`\`bash\n`;
  const line = lead.split(/\r\n?|\n/).length - 1;
  let version = 0;
  return () =>
    new Promise((resolve, reject) => {
      const command = `helm uninstall web-${++version}`;
      const text = `${lead}${command}\n\`\`\`\n`;
      const isOnCommand = ({ range }) => range.start.line === line && range.end.character === command.length;
      const limit = setTimeout(
        () => reject(new Error(`The server did not flag line ${line + 1} of ${uri}.`)),
        PATIENCE_MS,
      );
      const start = performance.now();
      connection.onNotification('textDocument/publishDiagnostics', (params) => {
        if (params.uri !== uri || params.version !== version || !params.diagnostics.some(isOnCommand)) return;
        clearTimeout(limit);
        resolve(performance.now() - start);
      });
      const [method, params] =
        version === 1
          ? ['didOpen', { textDocument: { uri, version, languageId: 'markdown', text } }]
          : ['didChange', { textDocument: { uri, version }, contentChanges: [{ text }] }];
      void connection.sendNotification(`textDocument/${method}`, params);
    });
}
