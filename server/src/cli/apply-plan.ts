import { structuredPatch, formatPatch } from 'diff';
import { writeChanges } from '../disk/write-changes';
import type { Plan } from '../fixes/action';
import type { Service } from '../service/service';
import { contentAfter, pathOf, type FileChange } from '../text/edits';
import { counted } from '../text/wording';
import { basename } from '../workspace/paths';
import { GUARD_FILE } from '../guard/layout';
import { shownPath } from './session';
import { inert, print, styled } from './terminal';

const DONE = { create: 'Created', edit: 'Changed', delete: 'Deleted' } as const;

/** Writes a plan and says what it did, or with `dryRun` prints its diff. */
export function applyPlan({ changes, notice }: Plan, service: Service, dryRun = false): void {
  if (dryRun) changes.forEach((change) => print(diffOf(change)));
  else {
    writeChanges(changes, service.files.saved().workspace);
    changes.forEach((change) => print(inert(`${DONE[change.kind]} ${shownPath(pathOf(change))}`)));
  }
  if (!changes.length) print('Nothing to change.');
  if (notice.length) print(inert(`\n${dryRun ? 'Nothing was written. Without --dry-run:\n' : ''}${notice.join('\n')}`));
}

function diffOf(change: FileChange): string {
  const path = shownPath(pathOf(change));
  const [before, after] = [change.kind === 'create' ? undefined : change.file.raw, contentAfter(change)];
  const [from, to] = [
    before === undefined ? '/dev/null' : `a/${path}`,
    after === undefined ? '/dev/null' : `b/${path}`,
  ];
  // The guard is a generated bundle, which would bury the rest.
  const text =
    basename(path) === GUARD_FILE
      ? `Generated files ${from} and ${to} differ (${counted(Buffer.byteLength(after ?? ''), 'byte')})`
      : formatPatch(structuredPatch(from, to, before ?? '', after ?? ''))
          .replace(/^=+\n/, '')
          .trimEnd();
  return inert(text.replaceAll('\r\n', '\n'))
    .replace(/^\+.*/gm, (line) => styled('green', line))
    .replace(/^-.*/gm, (line) => styled('red', line));
}
