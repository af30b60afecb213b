// Prints one line for these Vitest JSON reports together.
import { existsSync, readFileSync } from 'node:fs';

const reports = process.argv
  .slice(2)
  .filter(existsSync)
  .map((path) => JSON.parse(readFileSync(path, 'utf8')));
const total = (key) => reports.reduce((sum, report) => sum + report[key], 0);

console.log(`${total('numPassedTests')} passed, ${total('numFailedTests')} failed`);
