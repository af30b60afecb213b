import { inert, print } from '../terminal';

/** JSON itself escapes only the first 32 control characters, and a terminal obeys more. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string =>
    inert(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value, null, 2).replace(/[^\n -~]/g, escaped));
}
