// What scripts/build-sandbox.mjs resolves.
declare module '*.py' {
  const source: string;
  export default source;
}

declare module 'cpython-emscripten' {
  const create: (settings: object) => Promise<unknown>;
  export default create;
}
