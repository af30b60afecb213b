export const linesOf = (text: string, end = '\n'): string[] =>
  text ? text.slice(0, text.endsWith(end) ? -1 : undefined).split(end) : [];

/** Of the matches that start at one place POSIX takes the longest, where JavaScript takes the first. */
export function longestMatches(line: string, regex: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  const search = new RegExp(regex);
  for (let match = search.exec(line); match; match = search.exec(line)) {
    const longest = extended(match, regex);
    const previous = matches.at(-1);
    if (longest[0] || !previous || previous.index + previous[0].length < longest.index) matches.push(longest);
    search.lastIndex = longest.index + (longest[0].length || 1);
  }
  return matches;
}

export function extended(match: RegExpExecArray, regex: RegExp): RegExpExecArray {
  const longer = new RegExp(`(?:${regex.source})(?<=^.{${match.index + match[0].length + 1},})`, `${regex.flags}y`);
  longer.lastIndex = match.index;
  const found = longer.exec(match.input);
  return found ? extended(found, regex) : match;
}
