import { explainRule } from '../features/explain';
import { RULES } from '../rules';
import { InputError } from '../text/input-error';
import { exactlyOne, EXIT, parseFlags, type Subcommand } from './subcommand';
import { print } from './terminal';

export const explain: Subcommand = {
  help: `skillgate explain [RULE]

Prints what a rule finds, why it matters, and an example. Without RULE, lists the rules.`,

  run(args) {
    const { positionals } = parseFlags(args, {});
    if (!positionals.length) {
      print(RULES.map(({ name, doc }) => `${name.padEnd(26)}${doc.summary}`).join('\n'));
      return EXIT.clean;
    }
    const name = exactlyOne(positionals, 'rule');
    const rule = RULES.find((candidate) => candidate.name === name.toLowerCase());
    if (!rule) throw new InputError(`There is no rule "${name}". "skillgate explain" lists them.`);
    print(explainRule(rule));
    return EXIT.clean;
  },
};
