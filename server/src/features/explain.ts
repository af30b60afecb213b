import type { Rule } from '../rules/rule';

const LANGUAGES: Readonly<Record<string, string>> = { md: 'markdown', json: 'json', sh: 'sh', py: 'python' };

/** A rule's section of the manual. */
export function explainRule({ name, severity, doc }: Rule): string {
  const examples = Object.entries(doc.example).map(([path, text]) => {
    const fence = text.includes('```') ? '````' : '```';
    const language = LANGUAGES[path.slice(path.lastIndexOf('.') + 1)] ?? '';
    return `\`${path}\`:\n\n${fence}${language}\n${text.trimEnd()}\n${fence}`;
  });
  return [`## ${name}`, `${doc.summary} Default: ${severity}.`, doc.details, ...examples].join('\n\n');
}
