// Writes dist/: the guard, the sandbox, and one bundle for each host.
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';

const bundle = (entryPoint, name, options) =>
  build({
    entryPoints: [entryPoint],
    outfile: join(outdir, name),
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

const optional = async (file, name) => existsSync(`scripts/${file}`) && (await import(`./${file}`))[name](outdir);
await Promise.all([
  optional('build-guard.mjs', 'buildGuard'),
  optional('build-sandbox.mjs', 'buildSandbox'),
  bundle('server/src/cli/main.ts', 'cli.js', { banner: { js: '#!/usr/bin/env node' } }),
  existsSync('server/src/lsp/main.ts') && bundle('server/src/lsp/main.ts', 'server.js'),
  existsSync('client/src/extension.ts') && bundle('client/src/extension.ts', 'extension.js'),
]);
chmodSync(join(outdir, 'cli.js'), 0o755);
