import { listed, quoted } from '../text/wording';
import { isList, isObject, isText, respelling, type DataObject, type DataPath, type Defect } from './data';

/** A kind of value, or the only values that are allowed. */
export type ValueType = keyof typeof KINDS | readonly string[];

const KINDS = {
  boolean: { wanted: '`true` or `false`', holds: (value: unknown) => typeof value === 'boolean' },
  text: { wanted: 'text', holds: isText },
  number: { wanted: 'a number', holds: (value: unknown) => typeof value === 'number' },
  positive: { wanted: 'a number above 0', holds: (value: unknown) => typeof value === 'number' && value > 0 },
  list: { wanted: 'a list', holds: isList },
  texts: { wanted: 'a list of texts', holds: (value: unknown) => isList(value) && value.every(isText) },
  object: { wanted: 'an object', holds: isObject },
};

/** The known keys of an object that hold the wrong kind of value. Unknown keys do no harm. */
export function mistyped(
  object: DataObject,
  types: Readonly<Record<string, ValueType>>,
  path: DataPath,
  voidsFile: boolean,
): Defect[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const type = Object.hasOwn(types, key) ? types[key] : undefined;
    if (!type || holds(type, value)) return [];
    const meant = lookalikes(type, value).find((candidate) => holds(type, candidate));
    return {
      path: [...path, key],
      fault: `${quoted(key)} is ${quoted(JSON.stringify(value) ?? '')}`,
      action: `Make it ${isText(type) ? KINDS[type].wanted : listed(type.map(quoted), 'or')}.`,
      voidsFile,
      replacement: meant === undefined ? undefined : { title: `Write ${quoted(JSON.stringify(meant))}`, value: meant },
    };
  });
}

const holds = (type: ValueType, value: unknown): boolean =>
  isText(type) ? KINDS[type].holds(value) : isText(value) && type.includes(value);

/** What the author may have meant: `"5"` for 5, `"true"` for true, one entry for a list. */
function lookalikes(type: ValueType, value: unknown): unknown[] {
  if (!isText(value)) return [];
  if (!isText(type)) return [respelling(value, type)];
  return [/^\d+$/.test(value) ? Number(value) : undefined, /^(true|false)$/.test(value) ? value === 'true' : [value]];
}
