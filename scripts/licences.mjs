import { readdirSync, readFileSync } from 'node:fs';

/** Notices for what is compiled into the WebAssembly files and comes with no licence file. */
const COMPILED_IN = 'scripts/licences';
/** The prebuilt chunks of just-bash that we ship hold this, so no metafile names it. */
const INLINED = ['node_modules/re2js'];

/** The name, version and licence text of all that these esbuild metafiles drew on. */
export function licencesOf(metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const packages = [...new Set([...new Set([...folders, ...INLINED])].map(noticeOf))].sort();
  const compiled = readdirSync(COMPILED_IN).map((file) => readFileSync(`${COMPILED_IN}/${file}`, 'utf8').trim());
  return [...packages, ...compiled].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
