import { expect, test } from 'vitest';
import { useProjects, useSimulator } from './machine';

const { root, project } = useProjects();
const simulate = useSimulator(root);

test
  .runIf(process.platform === 'linux')
  .each([
    `awk 'BEGIN{RS=";"}{print $1}'`,
    `awk 'BEGIN{FS="."}{print $2}'`,
    `tr ';&' '[ *]'`,
    `grep -oP 'a\\Kb|c'`,
    `grep --after-context=1 a`,
    `flock lock true`,
  ])('what just-bash would get wrong is unknown: %s', async (line) => {
  expect(await simulate(project().call(line))).toMatchObject({ outcome: 'unknown' });
});
