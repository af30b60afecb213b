import type { Span } from '../text/span';

/** The parser drops comments, so they are the `#` that start a word outside all the words that it kept. */
export function commentsOutside(text: string, literals: readonly Span[]): Span[] {
  const isLiteral = new Uint8Array(text.length);
  for (const { start, end } of literals) isLiteral.fill(1, start, end);
  const comments: Span[] = [];
  for (let start = text.indexOf('#'); start >= 0; start = text.indexOf('#', start + 1)) {
    if (isLiteral[start] || !/[\s;]/.test(text[start - 1] ?? ' ')) continue;
    let end = start;
    while (end < text.length && text[end] !== '\n' && text[end] !== '\r') end++;
    comments.push({ start, end });
    start = end - 1;
  }
  return comments;
}
