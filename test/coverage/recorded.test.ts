import { describe, expect, test } from 'vitest';
import { coverageFor, RECORDED_CASES } from './recorded-cases';
import { isLikeRecording, withSimulator } from './support';

describe.runIf(isLikeRecording)('the verdict is what Claude Code did', () => {
  const simulated = withSimulator();

  test.each(RECORDED_CASES.map((recorded) => [recorded.name, recorded] as const))('%s', async (_, recorded) => {
    const { coverage, reason } = await (await simulated(recorded)).verdict();
    expect(coverage, reason).toBe(coverageFor(recorded.observed));
  });
});
