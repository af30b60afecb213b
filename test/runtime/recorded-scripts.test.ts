// Holds the recordings that the simulation is tested against to the real bash, dash, jq, python3 and node.
import { expect, test } from 'vitest';
import { runOnHost } from '../../server/src/sandbox/run-on-host';
import { useProjects } from '../sandbox/machine';
import { layOutScript, SCRIPTS } from '../sandbox/recorded';

const { project } = useProjects();

test.runIf(process.platform === 'linux').each(SCRIPTS)('$run: $script', async ({ exitCode, stdout, ...script }) => {
  const { call, summary } = layOutScript(script, project);
  const ending = await runOnHost({ ...call({ PATH: process.env.PATH }), timeoutSeconds: 60 });
  expect(summary({ ...ending, filesRead: [] })).toEqual({ exitCode, stdout });
});
