/** A snippet as the editor leaves it when every placeholder is accepted. */
export function fillSnippet(snippet: string) {
  const values = new Map<string, string>();
  return snippet.replace(/\\([\\$}])|\$\{(\d):([^}]*)\}|\$(\d)/g, (_, escaped, stop, text, mirror) => {
    if (stop) values.set(stop, text);
    return escaped ?? text ?? values.get(mirror) ?? '';
  });
}
