import { spend, type Context } from './context';
import { filledIn } from './find';
import type { Word } from './invocation';
import { joinWords, splitWord, UNKNOWN_OUTPUT, type Token } from './words';

/** The commands that `xargs` or `parallel` builds from its input. */
export function commandsFromInput(options: readonly Token[], words: readonly Token[], context: Context): Token[][] {
  const listStart = words.findIndex(({ value }) => value === ':::');
  const command = listStart < 0 ? words : words.slice(0, listStart);
  const input = listStart < 0 ? (context.stdin ?? UNKNOWN_OUTPUT) : joinWords(words.slice(listStart + 1), '\n');
  const span = command.at(-1)?.span;
  if (!span) return [];

  const flags = ` ${joinWords(options, ' ').value} `;
  const marker = / (?:-[0rt]*[IJ] ?|--replace=)(\S+)/.exec(flags)?.[1] ?? '{}';
  const hasMarker = command.some(({ value }) => value.includes(marker));
  const size = joinWords(command).value.length;
  const build = (items: readonly Word[]): Token[] => {
    const item = joinWords(items, ' ');
    spend(context, hasMarker ? size * (item.value.length + 1) : size);
    if (hasMarker) return command.map((token) => filledIn(token, marker, item));
    return [...command, ...items.map((word) => ({ ...word, span }))];
  };
  if (/ (?:-n ?|--max-args[= ])1 /.test(flags)) return splitWord(input).map((item) => build([item]));
  const lines = input.value.trim().split('\n');
  if (hasMarker || listStart >= 0 || / -L ?1 /.test(flags)) {
    return lines.map((value) => build(splitWord({ ...input, value })));
  }
  return [build(splitWord(input))];
}
