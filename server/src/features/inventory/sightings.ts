import { isList, isObject, isText, type DataObject } from '../../settings/data';
import { objectsIn } from './other-api';

export interface Sighting {
  readonly name: string;
  readonly how: 'offered' | 'called' | 'typed';
}

/** A content block, with the role of its message. */
type Block = DataObject & { readonly role: unknown };

const NAME_KEYS = ['skill', 'name', 'command'];

export function inRequest({ tools, system, messages }: DataObject): Sighting[] {
  const blocks = [{ role: 'system', content: system }, ...objectsIn(messages)].flatMap(blocksOf);
  const declared = objectsIn(tools).flatMap((tool) => (tool.name === 'Skill' ? enumOf(tool.input_schema) : []));
  return [...offered([...declared, ...blocks.flatMap(listedIn)]), ...calledIn(blocks), ...typedIn(blocks)];
}

export function inTranscript(rows: readonly DataObject[]): Sighting[] {
  // Other rows hold copies of these messages.
  const said = rows.filter(({ type }) => type === 'user' || type === 'assistant');
  const blocks = objectsIn(said.map(({ message }) => message)).flatMap(blocksOf);
  const listings = objectsIn(rows.map(({ attachment }) => attachment)).filter(({ type }) => type === 'skill_listing');
  const listed = listings.flatMap(({ names, content }) => (isList(names) ? names : namesInList(content)));
  return [...offered(listed), ...calledIn(blocks), ...typedIn(blocks)];
}

const blocksOf = ({ role, content }: DataObject): Block[] =>
  (isText(content) ? [{ type: 'text', text: content }] : objectsIn(content)).map((block) => ({ ...block, role }));

const offered = (names: readonly unknown[]): Sighting[] =>
  names.filter(isText).map((name) => ({ name, how: 'offered' }));

function enumOf(schema: unknown): readonly unknown[] {
  const properties = isObject(schema) && isObject(schema.properties) ? schema.properties : {};
  const enums = objectsIn(NAME_KEYS.map((key) => properties[key])).map((property) => property.enum);
  return enums.find(isList) ?? [];
}

const LIST_HEADING = 'The following skills are available for use with the Skill tool:\n\n';

/** Today's Skill tool has no enum: Claude Code lists the skills as text. */
function listedIn({ role, text }: Block): string[] {
  if (!isText(text) || (role !== 'system' && !text.startsWith('<system-reminder>'))) return [];
  const [, ...lists] = text.split(LIST_HEADING);
  return lists.flatMap((list) => namesInList(list.split('\n\n', 1)[0]));
}

/** `- name: description`. A name may hold a space or a colon. */
const namesInList = (list: unknown): string[] =>
  (isText(list) ? list.split('\n') : []).flatMap((line) => (line.startsWith('- ') ? line.slice(2).split(': ', 1) : []));

const LAUNCHED = 'Launching skill: ';

function calledIn(blocks: readonly Block[]): Sighting[] {
  // The result has the name that the policy sees, also where the call used the skill's `name` field.
  const launched = new Map(
    blocks.flatMap(({ tool_use_id, content }) =>
      isText(tool_use_id) && isText(content) && content.startsWith(LAUNCHED)
        ? [[tool_use_id as unknown, content.slice(LAUNCHED.length)] as const]
        : [],
    ),
  );
  return blocks.flatMap(({ type, name, id, input }): Sighting | [] => {
    if (type !== 'tool_use' || name !== 'Skill' || !isObject(input)) return [];
    const written = NAME_KEYS.map((key) => input[key]).find(isText);
    const skill = launched.get(id) ?? written?.trim().replace(/^\//, '');
    return skill ? { name: skill, how: 'called' } : [];
  });
}

/** A built-in command, such as /context, has these two tags in the other order. */
const TYPED = /^<command-message>[^<]*<\/command-message>\s*<command-name>\/?([^<]+)<\/command-name>/;
/** A forked skill leaves only the typed line, behind a caveat. */
const TYPED_FORK = /^\/(\S+)/;

function typedIn(blocks: readonly Block[]): Sighting[] {
  const texts = blocks.flatMap(({ role, text }) => (role === 'user' && isText(text) ? text : []));
  return texts.flatMap((text, index): Sighting | [] => {
    const followsCaveat = texts[index - 1]?.startsWith('<local-command-caveat>');
    const name = (TYPED.exec(text) ?? (followsCaveat ? TYPED_FORK.exec(text) : null))?.[1];
    return name ? { name, how: 'typed' } : [];
  });
}
