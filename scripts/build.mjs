// Writes dist/: the guard, the sandbox, one bundle for each host, and the licences of all that they hold.
import { chmodSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildGuard } from './build-guard.mjs';
import { buildSandbox } from './build-sandbox.mjs';
import { licencesOf } from './licences.mjs';

async function bundle(entryPoint, outfile, options) {
  const { metafile } = await build({
    entryPoints: [entryPoint],
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  return metafile;
}

const metafiles = await Promise.all([
  buildGuard('dist'),
  buildSandbox('dist'),
  bundle('server/src/cli/main.ts', 'dist/cli.js', { banner: { js: '#!/usr/bin/env node' } }),
  bundle('server/src/lsp/main.ts', 'dist/server.js'),
  bundle('client/src/extension.ts', 'dist/extension.js', { minify: true }),
]);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/LICENSES.txt', licencesOf(metafiles.flat()));
