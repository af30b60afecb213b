import type { PolicyRule } from '../../guard/policy';
import type { PolicyRecord } from '../../guard/policy-log';
import { remembered } from '../../text/memo';
import { counted } from '../../text/wording';
import type { Style } from '../terminal';
import { table, type Cell } from './table';

export const OUTCOME_STYLES: Readonly<Record<'allow' | 'flag' | 'block', Style>> = {
  allow: 'green',
  flag: 'yellow',
  block: 'red',
};

export const rulesTable = (rules: readonly PolicyRule[]): string =>
  table(
    ['PRIORITY', 'NAME', 'TYPE', 'PATTERN', 'ACTION'],
    rules.map(({ priority, name, type, pattern, action }) => [
      String(priority),
      name,
      type,
      pattern,
      [OUTCOME_STYLES[action], action],
    ]),
  );

const LATEST_RECORDS = 30;

/** The latest records. Where there are more, a count for each skill stands for all of them. */
export function logText(records: readonly PolicyRecord[], showsProject: boolean): string {
  const whatOf = ({ action, skill, rule }: PolicyRecord): Cell[] => [[OUTCOME_STYLES[action], action], skill, rule];
  const latest = table(
    ['TIME', 'ACTION', 'SKILL', 'RULE', 'BY', ...(showsProject ? ['PROJECT'] : [])],
    records
      .slice(-LATEST_RECORDS)
      .map((record) => [
        new Date(record.at).toISOString().replace(/\.\d+/, ''),
        ...whatOf(record),
        record.typed ? 'user' : 'model',
        ...(showsProject ? [record.project] : []),
      ]),
  );
  if (records.length <= LATEST_RECORDS) return latest;
  const groups = new Map<string, { cells: Cell[]; count: number }>();
  for (const cells of records.map(whatOf))
    remembered(groups, JSON.stringify(cells), () => ({ cells, count: 0 })).count++;
  const totals = [...groups.values()]
    .sort((a, b) => b.count - a.count)
    .map(({ cells, count }) => [String(count), ...cells]);
  return [
    latest,
    `Those are the last ${LATEST_RECORDS} of ${counted(records.length, 'record')}; --format json prints them all. In all:`,
    table(['TIMES', 'ACTION', 'SKILL', 'RULE'], totals),
  ].join('\n\n');
}
