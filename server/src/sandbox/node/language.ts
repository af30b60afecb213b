/** The parts of JavaScript that still grow. Both Node and QuickJS evaluate this. */
export const growingObjects = (): Record<string, object> => ({
  Array,
  Error,
  Map,
  Object,
  Promise,
  RegExp,
  'Array.prototype': Array.prototype,
  'Map.prototype': Map.prototype,
  'Set.prototype': Set.prototype,
  'String.prototype': String.prototype,
  'Iterator.prototype': Object.getPrototypeOf(Object.getPrototypeOf([].values())) as object,
});

export const languageMembers = (): Record<string, string[]> =>
  Object.fromEntries(
    Object.entries(growingObjects()).map(([name, owner]) => [name, Object.getOwnPropertyNames(owner)]),
  );
