// Writes dist/sandbox/: the worker that simulates hooks, and the interpreters that it loads on demand.
import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const SOURCE = 'server/src/sandbox';
const PYTHON = 'node_modules/just-bash/vendor/cpython-emscripten';
const ASSETS = {
  'python.wasm': `${PYTHON}/python.wasm`,
  'python313.zip': `${PYTHON}/python313.zip`,
  'quickjs.wasm': 'node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm',
};

/** Returns the metafile of each bundle. */
export async function buildSandbox(outdir) {
  const folder = join(outdir, 'sandbox');
  const common = { bundle: true, minify: true, metafile: true, logLevel: 'warning' };
  const bundles = await Promise.all([
    build({
      ...common,
      entryPoints: [`${SOURCE}/supervisor.ts`, `${SOURCE}/worker.ts`],
      outdir: folder,
      platform: 'node',
      target: 'node20',
      format: 'cjs',
      define: { 'import.meta.url': '__filename' },
      alias: { 'cpython-emscripten': `./${PYTHON}/python.cjs` },
      loader: { '.py': 'text' },
      plugins: [trimmedJustBash],
    }),
    build({
      ...common,
      entryPoints: [`${SOURCE}/node/guest/main.ts`],
      outfile: join(folder, 'node-shim.js'),
      target: 'es2022',
    }),
  ]);
  for (const [name, source] of Object.entries(ASSETS)) copyIfChanged(source, join(folder, name));
  return bundles.map(({ metafile }) => metafile);
}

function copyIfChanged(source, target) {
  const [from, to] = [statSync(source), statSync(target, { throwIfNoEntry: false })];
  if (to?.size !== from.size || to.mtimeMs < from.mtimeMs) copyFileSync(source, target);
}

/** Leaves out the network and the programs that are not simulated, and opens the interpreter to our corrections. */
const trimmedJustBash = {
  name: 'trimmed-just-bash',
  setup(builder) {
    const utilities = JSON.parse(readFileSync(`${SOURCE}/programs/utilities.json`, 'utf8'));
    const leftOut = ({ path }) => ({ path, namespace: 'left-out' });
    builder.onResolve({ filter: /^(ws|guarded-fetch|undici)$/ }, leftOut);
    builder.onResolve({ filter: /^\.\/chunks\// }, (request) => {
      const program = /([a-z\d-]+?)2?-\w+\.js$/.exec(request.path)?.[1];
      return request.kind === 'dynamic-import' && !utilities.includes(program) ? leftOut(request) : undefined;
    });
    builder.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {}' }));
    builder.onLoad({ filter: /just-bash.dist.bundle.index\.js$/ }, ({ path }) => ({
      contents: opened(readFileSync(path, 'utf8')),
    }));
  },
};

function opened(source) {
  const interpreter = /var (\w+)=class\{ctx;constructor\(\w+,\w+\)\{this\.ctx=\{state:/.exec(source)?.[1];
  const regexTest =
    /let (\w+)=\w+\.state\.shoptOptions\.nocasematch,(\w+)=\w+\((\w+)\),(\w+)=\w+\(\2,\1\?"i":""\)\.match\((\w+)\)/;
  if (!interpreter || !regexTest.test(source)) {
    throw new Error('just-bash has changed. Update scripts/build-sandbox.mjs and sandbox/shell/interpreter.ts.');
  }
  const patched = source.replace(
    regexTest,
    (whole, ignoresCase, _, pattern, match, text) =>
      `${whole.slice(0, whole.indexOf(','))},${match}=${interpreter}.matchRegex(${pattern},${ignoresCase},${text})`,
  );
  return `${patched}\nexport { ${interpreter} as Interpreter };`;
}
