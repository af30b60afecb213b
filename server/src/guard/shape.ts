// The guard checks its gates on every call, so it cannot afford to load a schema library.

/** Names the first fault in the value found at `at`, if there is one. */
export type Shape = (value: unknown, at: string) => string | undefined;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const mustBe = (at: string, expected: string): string => `${at || 'the content'} must be ${expected}`;

export const text: Shape = (value, at) => (typeof value === 'string' && value.trim() ? undefined : mustBe(at, 'text'));

export const number: Shape = (value, at) => (typeof value === 'number' ? undefined : mustBe(at, 'a number'));

export function oneOf(...choices: readonly unknown[]): Shape {
  return (value, at) =>
    choices.includes(value) ? undefined : mustBe(at, choices.map((choice) => JSON.stringify(choice)).join(' or '));
}

export const flag = oneOf(true, false);

export function optional(shape: Shape): Shape {
  return (value, at) => (value === undefined ? undefined : shape(value, at));
}

export function listOf(item: Shape): Shape {
  return (value, at) =>
    Array.isArray(value)
      ? value.map((each, index) => item(each, `${at}[${index}]`)).find(Boolean)
      : mustBe(at, 'a list');
}

export function mapOf(item: Shape): Shape {
  return (value, at) =>
    isRecord(value)
      ? Object.keys(value)
          .map((key) => item(value[key], `${at}.${key}`))
          .find(Boolean)
      : mustBe(at, 'an object');
}

export function record(fields: Readonly<Record<string, Shape>>): Shape {
  return (value, at) => {
    if (!isRecord(value)) return mustBe(at, 'an object');
    for (const key of Object.keys({ ...fields, ...value })) {
      const place = at ? `${at}.${key}` : key;
      const fault = Object.hasOwn(fields, key) ? fields[key]?.(value[key], place) : `${place} is an unknown field`;
      if (fault) return fault;
    }
    return undefined;
  };
}

/** Records that are told apart by a key of their own. */
export function anyOf(shapes: Readonly<Record<string, Shape>>): Shape {
  return (value, at) => {
    const shape = Object.entries(shapes).find(([key]) => isRecord(value) && key in value)?.[1];
    return shape ? shape(value, at) : mustBe(at, `an object with one of: ${Object.keys(shapes).join(', ')}`);
  };
}
