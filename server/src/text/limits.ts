/** Far above anything real, and low enough that a refusal is quick. Whatever exceeds one is refused by name. */
export const LIMITS = {
  fileBytes: 2_000_000,
  commandCharacters: 200_000,
  nestingDepth: 64,
} as const;
