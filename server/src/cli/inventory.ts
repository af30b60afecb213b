import { inventoryOf, type Inventory, type InventoryEntry } from '../features/inventory/inventory';
import { counted, listed } from '../text/wording';
import { currentProject } from './current-project';
import { printJson } from './formats/json';
import { OUTCOME_STYLES } from './formats/policy-text';
import { table, type Cell } from './formats/table';
import { readText } from './read-text';
import { withService } from './session';
import { exactlyOne, EXIT, oneOf, parseFlags, type Subcommand } from './subcommand';
import { print } from './terminal';

export const inventory: Subcommand = {
  help: `skillgate inventory FILE

Lists the skills in an Anthropic Messages request or a Claude Code transcript: "inferred" if only
offered to the model, "invoked" if called or typed. Each has its outcome under this project's policy.

  --format text|json  how to print them (default: text)`,

  run(args) {
    const { values, positionals } = parseFlags(args, { format: { type: 'string', default: 'text' } });
    const format = oneOf('format', values.format, ['text', 'json']);
    const text = readText(exactlyOne(positionals, 'request or transcript file'));
    return withService(values, (service) => {
      const found = inventoryOf(text, currentProject(service).config.policy);
      if (format === 'json') printJson(found);
      else print(inventoryText(found));
      return EXIT.clean;
    });
  },
};

function inventoryText({ format, skills, notice }: Inventory): string {
  if (!skills.length) return [format === 'other' ? 'No skills.' : `No skills in this ${format}.`, ...notice].join(' ');
  const invoked = skills.filter(({ source }) => source === 'invoked').length;
  const summary = `${counted(skills.length, 'skill')} in this ${format}: ${invoked} invoked, ${skills.length - invoked} inferred.`;
  return `${table(['SKILL', 'SOURCE', 'POLICY', 'RULE', 'HOW'], skills.map(rowOf))}\n\n${[summary, ...notice].join(' ')}`;
}

function rowOf({ name, source, called, typed, outcome, rule = '' }: InventoryEntry): Cell[] {
  const how = [called && `called ${counted(called, 'time')}`, typed && `typed ${counted(typed, 'time')}`];
  return [name, source, [OUTCOME_STYLES[outcome], outcome], rule, listed(how.filter((text) => text !== 0))];
}
