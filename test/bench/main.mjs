// npm run bench [-- FOLDER]: measures the built product beside its peers, and exits 1 if a bar is missed.
import { availableParallelism, cpus } from 'node:os';
import { checkRows, scalingRows } from './check.mjs';
import { firstDiagnosticsRows, memoryRows, typingRows } from './editor.mjs';
import { guardRows } from './guard.mjs';
import { installPeers } from './peers.mjs';
import { generatedSkills, skillsUnder } from './skills.mjs';

const [folder] = process.argv.slice(2);
const skills = folder ? skillsUnder(folder) : generatedSkills(650);
const peers = installPeers();

const kilobytes = Math.round(skills.join('').length / 1000);
console.log(`${skills.length} skills (${kilobytes} kB) ${folder ? `from ${folder}` : 'generated'}`);
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);

for (const measure of [checkRows, typingRows, firstDiagnosticsRows, guardRows, scalingRows, memoryRows]) {
  for (const row of await measure(skills, peers)) print(row);
}

/** A row with no bar is there for comparison, and one with no value was left out. */
function print({ name, value, unit, bar, note = '' }) {
  const isMissed = value > bar;
  if (isMissed) process.exitCode = 1;
  const figure = value === undefined ? '-' : `${value.toFixed(unit === 'x' ? 2 : 1)} ${unit}`;
  const verdict = bar === undefined ? '' : `${isMissed ? 'MISSES' : 'holds'} ${bar} ${unit}`;
  console.log(`${name.padEnd(52)}${figure.padStart(9)}  ${verdict.padEnd(14)}${note}`.trimEnd());
}
