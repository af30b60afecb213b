import type { Word } from './invocation';
import { lists, type Token } from './words';

/** The commands that `find -exec` runs. */
export function findCommands(args: readonly Token[]): Token[][] {
  const path = foundPath(args);
  const commands: Token[][] = [];
  let command: Token[] | undefined;
  for (const token of args) {
    if (!command) {
      if (lists('-exec -execdir -ok -okdir', token.value)) commands.push((command = []));
    } else if (token.value === ';' || token.value === '+') command = undefined;
    else command.push(filledIn(token, '{}', path));
  }
  return commands;
}

/** A glob for what `find` finds, which tells a cache from a source folder. */
export function foundPath(args: readonly Word[]): Word {
  const [root] = args;
  const name = args.find((_, index) => {
    const isNegated = lists('! -not', args[index - 2]?.value ?? '-');
    return !isNegated && lists('-name -iname -path', args[index - 1]?.value ?? '-');
  });
  const folder = root && !root.value.startsWith('-') ? root.value : '.';
  return { value: `${folder}/**/${name?.value ?? '*'}`, resolved: false };
}

export const filledIn = (token: Token, marker: string, item: Word): Token =>
  token.value.includes(marker)
    ? { ...token, value: token.value.replaceAll(marker, () => item.value), resolved: token.resolved && item.resolved }
    : token;
