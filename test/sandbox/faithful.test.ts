import { expect, test } from 'vitest';
import { useProjects, useSimulator } from './machine';
import { layOutScript, SCRIPTS } from './recorded';

const { root, project } = useProjects();
const simulate = useSimulator(root);

test.runIf(process.platform === 'linux').each(SCRIPTS)('$run: $script', async ({ exitCode, stdout, ...script }) => {
  const { call, summary } = layOutScript(script, project);
  expect(summary(await simulate(call()))).toEqual({ exitCode, stdout });
});
