import { inert, styled, widthOf, type Style } from '../terminal';

export type Cell = string | readonly [style: Style, text: string];

/** Users' text as part of one terminal line. */
export const oneLine = (text: string): string => inert(text.replace(/\s+/g, ' ').trim());

/** A cell that is wider than this pushes on its own row only. */
const WIDEST_COLUMN = 44;

/** Rows with their columns aligned, under dim headings. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = [headings.map((heading): Cell => ['dim', heading]), ...rows].map((row) =>
    row.map((cell) => {
      const [style, written] = typeof cell === 'string' ? [undefined, cell] : cell;
      const text = oneLine(written);
      return { shown: style ? styled(style, text) : text, width: widthOf(text) };
    }),
  );
  const widths = headings.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column]?.width ?? 0, WIDEST_COLUMN)), 0),
  );
  return cells
    .map((row) => row.map(({ shown, width }, column) => shown + ' '.repeat(Math.max(0, (widths[column] ?? 0) - width))))
    .map((row) => row.join('  ').trimEnd())
    .join('\n');
}
