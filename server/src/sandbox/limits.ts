/** What one simulated hook may use. A hook that needs more is `unknown`. */
export const SANDBOX_LIMITS = {
  seconds: 15,
  heapMegabytes: 256,
  /** The memory of one Python or Node process. */
  interpreterBytes: 128 * 2 ** 20,
  /** Files read, files written and output, together. */
  dataBytes: 32 * 2 ** 20,
  outputCharacters: 1_000_000,
  paths: 2000,
  shells: 200,
} as const;
