import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import * as v from 'valibot';
import type { SourceFile } from '../text/source-file';
import { spanAt, type Span } from '../text/span';
import { DEFAULT_CONFIG, type Config } from './config';
import { configSchema } from './schema';

export interface ConfigFault {
  readonly span: Span;
  readonly message: string;
}

export interface ConfigReading {
  /** The defaults, if there is any fault. */
  readonly config: Config;
  readonly faults: readonly ConfigFault[];
}

export function readConfig(file: SourceFile, ruleNames: readonly string[]): ConfigReading {
  const errors: ParseError[] = [];
  const tree = parseTree(file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) return rejected([syntaxFault(error)]);
  if (!tree) return { config: DEFAULT_CONFIG, faults: [] };
  if (tree.type !== 'object') return rejected([{ span: spanOf(tree), message: 'Expected an object.' }]);

  const result = v.safeParse(configSchema(ruleNames), getNodeValue(tree));
  if (!result.success) return rejected(result.issues.map((issue) => shapeFault(issue, tree)));
  const { rules, ignore, commands, wrappers, target, policy } = result.output;
  // A skill is only a value in the Skill tool's input, so there is nothing to strip.
  const policyRules = policy.rules.map((rule) => ({
    ...rule,
    action: rule.action === 'strip' ? 'block' : rule.action,
  }));
  return {
    config: { rules, ignore, commands, wrappers, target, policy: { ...policy, rules: policyRules } },
    faults: [],
  };
}

const rejected = (faults: ConfigFault[]): ConfigReading => ({ config: DEFAULT_CONFIG, faults });
const spanOf = (node: Node): Span => spanAt(node.offset, node.length);

function syntaxFault({ error, offset, length }: ParseError): ConfigFault {
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return { span: spanAt(offset, length), message: `This is not valid JSON: ${cause}.` };
}

function shapeFault(issue: v.BaseIssue<unknown>, tree: Node): ConfigFault {
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  const name = `\`${path.join('.')}\``;
  const node = findNodeAtLocation(tree, path);
  if (!node)
    return { span: spanOf(findNodeAtLocation(tree, path.slice(0, -1)) ?? tree), message: `${name} is missing.` };
  if (issue.expected === 'never') {
    return { span: spanOf(node.parent?.children?.[0] ?? node), message: `${name} is not a known key.` };
  }
  return { span: spanOf(node), message: `${name}: ${issue.message}.` };
}
