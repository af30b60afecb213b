/** Far above anything real, and low enough that a refusal is quick. Whatever exceeds one is refused by name. */
export const LIMITS = {
  fileBytes: 2_000_000,
  commandCharacters: 200_000,
  nestingDepth: 64,
  frontmatterCharacters: 50_000,
  frontmatterKeys: 1000,
  toolListEntries: 1000,
  yamlAliases: 100,
  /** Once the aliases are expanded. */
  yamlValues: 100_000,
  globCharacters: 1000,
  /** Matching a glob costs the path's length to the power of its wildcards. */
  globWildcards: 4,
} as const;
