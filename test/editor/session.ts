import { afterAll, afterEach } from 'vitest';
import type { Project } from '../support/cli';
import { startEditor } from './code-server';
import { workbench } from './workbench';

/** One editor for all tests of a file. A failing test leaves a screenshot. */
export async function sessionOn(project: Project, options?: Parameters<typeof startEditor>[1]) {
  const editor = await startEditor(project, options);
  const user = workbench(editor.page);
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await user.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 40)}`);
  });
  afterAll(async () => {
    await editor.stop();
    project.remove();
  });
  return { ...editor, user };
}
