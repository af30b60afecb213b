// Writes guard.cjs: one file with no dependencies, the same bytes on every build.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');

const BUNDLED = ['picomatch', 'unbash'];

/** Returns esbuild's metafile. */
export async function buildGuard(outdir) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['server/src/guard/main.ts'],
    outfile: resolve(outdir, 'guard.cjs'),
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    minify: true,
    legalComments: 'none',
    // One statement, so that one comment keeps a formatter off all of it.
    banner: { js: `${header()}\n'use strict';\n// prettier-ignore\n{` },
    footer: { js: '}' },
    metafile: true,
    logLevel: 'warning',
  });
  return metafile;
}

function header() {
  const { version, license } = JSON.parse(read('package.json'));
  const lines = [
    `Skillgate guard ${version} (${license} licence). @generated: do not edit.`,
    'A Claude Code hook that enforces the gates in gates.json, beside this file.',
    'It uses no network and starts no program. "skillgate fix --action update-guard" renews it.',
    ...BUNDLED.flatMap((name) => [
      '',
      `It includes ${name} ${JSON.parse(read(`node_modules/${name}/package.json`)).version}:`,
      '',
      ...read(`node_modules/${name}/LICENSE`).trim().split('\n'),
    ]),
  ];
  const comment = lines.map((line) => `// ${line}`.trimEnd());
  return [
    ...comment,
    '/* eslint-disable */',
    '// biome-ignore-all lint: generated',
    '// biome-ignore-all format: generated',
    '// @ts-nocheck',
  ].join('\n');
}
