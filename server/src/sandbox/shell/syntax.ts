export type Node = { readonly type?: string } & Readonly<Record<string, unknown>>;

/** The nodes of a syntax tree, without what lies in a node of a `skipped` type. By default: one command's own words. */
export function nodesOf(tree: unknown, skipped: readonly string[] = ['Statement']): Node[] {
  if (typeof tree !== 'object' || tree === null) return [];
  const node = tree as Node;
  if (skipped.includes(node.type ?? '')) return [];
  return [node, ...Object.values(node).flatMap((child) => nodesOf(child, skipped))];
}
