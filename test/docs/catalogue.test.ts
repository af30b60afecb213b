import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../server/src/hazards/catalogue';
import { EXAMPLES } from '../hazards/examples';

const PAGE = fileURLToPath(new URL('../../docs/catalogue.md', import.meta.url));
const MARK = '<!-- Generated below by `npx vitest run test/docs/catalogue.test.ts -u`. -->';

function catalogueTable() {
  const tables = Object.entries(FAMILIES).map(([family, { hazards }]) => {
    const rows = hazards.map(({ id, kind, graverThan }) => {
      const example = EXAMPLES[id].matches[0].replaceAll('|', '\\|');
      return `| \`${id}\` | ${kind} | \`${example}\` | ${graverThan ? `\`${graverThan}\`` : ''} |`;
    });
    const header = ['| id | kind | example | also held by |', '| --- | --- | --- | --- |'];
    return [`### ${family}`, '', '<!-- prettier-ignore -->', ...header, ...rows].join('\n');
  });
  return tables.join('\n\n');
}

test('the manual lists the catalogue as it is', async () => {
  const [written] = readFileSync(PAGE, 'utf8').split(MARK);
  await expect(`${written}${MARK}\n\n${catalogueTable()}\n`).toMatchFileSnapshot(PAGE);
});
