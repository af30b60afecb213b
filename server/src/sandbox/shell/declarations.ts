// just-bash reads the values of `local`, `declare` and `readonly` twice, which strips a pattern of its backslashes.
import { parse } from 'just-bash';
import type { CommandNode, ExecResult, SimpleCommandNode, StatementNode, WordNode } from 'just-bash';
import { giveUp, type Interpreter } from './shell';

type Parts = WordNode['parts'];

const ARRAY_START = /^(\w+)(\+?)=\(/;

const commandOf = (line: string): SimpleCommandNode =>
  parse(line).statements[0]?.pipelines[0]?.commands[0] as SimpleCommandNode;
const literal = (value: string): Parts => (value ? [{ type: 'Literal', value }] : []);
const wordOf = (parts: Parts): WordNode => ({ type: 'Word', parts });
const startOf = (word?: WordNode | null): string => (word?.parts[0]?.type === 'Literal' ? word.parts[0].value : '');

/** The parser keeps the elements of a declared array intact only in the text of its statement. */
const sources = new WeakMap<CommandNode, string>();

export function noteSource({ pipelines, sourceText = '' }: StatementNode): void {
  for (const command of pipelines.flatMap(({ commands }) => commands)) sources.set(command, sourceText);
}

/** `local name=(…)` as a declaration and a plain assignment. */
export function withPlainArrays(node: CommandNode): CommandNode {
  if (node.type !== 'SimpleCommand' || !/^(local|declare|typeset|readonly)$/.test(startOf(node.name))) return node;
  if (finished.has(node) || !node.args.some((word) => ARRAY_START.test(startOf(word)))) return node;
  const options = node.args.map(startOf).filter((word) => word.startsWith('-'));
  const isKeyed = options.join().includes('A');
  const isGlobal = startOf(node.name) === 'readonly' || options.join().includes('g');
  const commands = node.args.flatMap((word) => {
    const [start, name = '', append] = ARRAY_START.exec(startOf(word)) ?? [];
    if (options.includes(startOf(word))) return [];
    if (!start) return { ...node, args: [...options.map((option) => wordOf(literal(option))), word], redirections: [] };
    const builtin = isGlobal ? 'declare -g' : startOf(node.name);
    const declaration = commandOf(`${builtin} -${isKeyed ? 'A' : 'a'} ${name}${append ? '' : '=()'}`);
    const written = sources.get(node)?.match(new RegExp(`\\s${name}${append && '\\+'}=\\((.*)`, 's'))?.[1];
    const assignments = commandOf(`${name}+=(${written ?? notSimulated(name)}`).assignments.slice(0, 1);
    const elements = assignments[0]?.array ?? notSimulated(name);
    if (isKeyed) return [declaration, ...elements.flatMap(({ parts }) => keyedAssignment(name, parts))];
    return [declaration, { ...commandOf('x=x'), assignments }];
  });
  const body = commands.flatMap((command) => {
    const { statements } = parse(':');
    Object.assign(statements[0]?.pipelines[0] ?? {}, { commands: [command] });
    finished.add(command);
    return statements;
  });
  return { type: 'Group', body, redirections: node.redirections };
}

const finished = new WeakSet<CommandNode>();
const notSimulated = (name: string): never => giveUp(`it fills \`${name}\` in a way that is not simulated`);

/** `[key]=value`. The key goes through a variable, so that nothing in it is taken for syntax. */
function keyedAssignment(name: string, [first, ...rest]: Parts): SimpleCommandNode[] {
  const opening = first?.type === 'Glob' ? first.pattern : '';
  const parts = opening === '[' ? rest : [...(commandOf(`: ${opening.slice(1)}`).args[0]?.parts ?? []), ...rest];
  const end = parts.findIndex((part) => part.type === 'Literal' && part.value.includes(']'));
  const joint = parts
    .slice(end, end + 2)
    .filter((part, index) => index === 0 || startOf(wordOf([part])).startsWith('='));
  const [, key, value = ''] = /^([^\]]*)\]=(.*)$/s.exec(joint.map((part) => startOf(wordOf([part]))).join('')) ?? [];
  if (key === undefined) return notSimulated(name);
  const assign = (target: string, text: Parts): SimpleCommandNode => {
    const command = commandOf(`${target}=x`);
    Object.assign(command.assignments[0] ?? {}, { value: wordOf(text) });
    return command;
  };
  return [
    assign('__key', [...parts.slice(0, end), ...literal(key)]),
    assign(`${name}[$__key]`, [...literal(value), ...parts.slice(end + joint.length)]),
  ];
}

/** Text in parentheses, as in `local pattern='(a|b)'`, is no array. It is declared behind a mark, which then goes. */
export async function declare(
  { ctx: { state } }: Interpreter,
  args: string[],
  run: (args: string[]) => Promise<ExecResult>,
): Promise<ExecResult> {
  const isArray = args.some((word) => /^-\w*[aA]/.test(word));
  const names = isArray ? [] : args.flatMap((word) => /^(\w+)=\(/.exec(word)?.[1] ?? []);
  const result = await run(names.length ? args.map((word) => word.replace(/^\w+=(?=\()/, '$&_')) : args);
  for (const name of names) state.env.set(name, state.env.get(name)?.slice(1) ?? '');
  return result;
}
