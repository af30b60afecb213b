import { window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { GATE_ALL, type AuditedSkill, type PlannedFix } from '../../server/src/lsp/protocol';
import { isOpen } from './audit-tree';
import type { FinishFix } from './finish-fix';

/** Gates every uncovered command of one project; it asks which, if several have some. */
export async function gateAll(
  client: LanguageClient,
  skills: readonly AuditedSkill[],
  finish: FinishFix,
): Promise<void> {
  const open = skills.filter(({ commands }) => commands.some(isOpen));
  const projects = [...new Map(open.map((skill) => [skill.base, skill])).values()].map(({ origin, base, uri }) => ({
    label: origin,
    description: base,
    uri,
  }));
  if (!projects.length) return void window.showInformationMessage('No command is uncovered.');
  const picked =
    projects.length > 1
      ? await window.showQuickPick(projects, { title: 'Gate every uncovered command of' })
      : projects[0];
  if (!picked) return;

  const { edit, outcome } = await client.sendRequest<PlannedFix>(GATE_ALL, { uri: picked.uri });
  const isApplied =
    !edit ||
    (await workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit(edit), { isRefactoring: true }));
  await finish(isApplied ? outcome : { uris: [], notice: 'VS Code could not apply the edit.', refused: true });
}
