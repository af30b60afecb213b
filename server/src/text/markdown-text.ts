/** Users' text inside Markdown: one line in which nothing is markup, a link or HTML. */
export function markdownText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_{}[\]()<>#+!|~&$@:]|^ ?[-=]|(?<=^ ?\d{1,9}|www)\./gi, escapeLast);
}

const escapeLast = (match: string): string => `${match.slice(0, -1)}\\${match.slice(-1)}`;

/** Users' text as one code span, whatever backticks it holds. */
export function markdownCode(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim() || ' ';
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const [ticks, padding] = ['`'.repeat(longestRun + 1), longestRun ? ' ' : ''];
  return ticks + padding + line + padding + ticks;
}
