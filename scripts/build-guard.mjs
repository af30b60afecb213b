// Writes guard.cjs: one file with no dependencies, the same bytes on every build.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');

const BUNDLED = ['picomatch', 'unbash'];

const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  legalComments: 'none',
  metafile: true,
  write: false,
  logLevel: 'warning',
};

/** Returns esbuild's metafile for the decision, which holds all the libraries. */
export async function buildGuard(outdir) {
  const decision = await build({
    ...OPTIONS,
    entryPoints: ['server/src/guard/respond.ts'],
    format: 'cjs',
    minify: true,
  });
  const source = `(function(require){'use strict';const module={};${decision.outputFiles[0].text}return module.exports})`;
  const digest = createHash('sha256').update(source).digest('hex').slice(0, 16);
  const main = await build({ ...OPTIONS, entryPoints: ['server/src/guard/main.ts'], format: 'cjs' });
  // One statement, so that one comment keeps a formatter off all of it.
  const text = `${header()}
// prettier-ignore
{(function (DECISION_DIGEST, DECISION_SOURCE) {
${main.outputFiles[0].text}})('${digest}', ${asciiLiteral(source)})}
`;
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, 'guard.cjs'), text);
  return decision.metafile;
}

/** One character beyond ASCII would make V8 hold and scan the whole file at two bytes a character. */
const asciiLiteral = (text) =>
  JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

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
