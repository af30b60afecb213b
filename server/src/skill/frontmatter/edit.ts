import { insertAt, type TextEdit } from '../../text/edits';
import type { SourceFile } from '../../text/source-file';
import type { Frontmatter } from './frontmatter';

export type FieldValue = string | boolean | number | readonly string[];

/** Gives a field this value, adding the field, and the block, if need be. */
export function setField(file: SourceFile, frontmatter: Frontmatter, key: string, value: FieldValue): TextEdit[] {
  const { fields, content, cut } = frontmatter;
  const line = `${key}: ${yamlValue(value)}`;
  if (!content) return [insertAt(0, `---\n${line}\n---\n`)];
  const isRead = (offset: number): boolean => offset < (cut?.start ?? Infinity);
  const field = fields.findLast((each) => each.key === key && isRead(each.keySpan.start));
  if (field) {
    const hasComment = file.text[field.valueSpan.end] === '#';
    return [{ span: { start: field.keySpan.start, end: field.valueSpan.end }, text: hasComment ? `${line} ` : line }];
  }
  const [first] = fields;
  const indent = first ? file.text.slice(first.span.start, first.keySpan.start) : '';
  // Nothing below three stray dashes is read.
  const offset = cut ? content.start : content.end;
  return [insertAt(offset, `${file.text[offset - 1] === '\n' ? '' : '\n'}${indent}${line}\n`)];
}

/** Removes every occurrence, so that no earlier duplicate comes back to life. */
export function removeField(_file: SourceFile, frontmatter: Frontmatter, key: string): TextEdit[] {
  return frontmatter.fields.filter((field) => field.key === key).map(({ span }) => ({ span, text: '' }));
}

/** One line of YAML that Claude Code reads back as this value, also if it has to repair the block. */
export function yamlValue(value: FieldValue): string {
  if (typeof value === 'object') return `[${value.map((item) => yamlText(item, /[,:]/.test(item))).join(', ')}]`;
  return typeof value === 'string' ? yamlText(value, false) : String(value);
}

function yamlText(text: string, mustQuote: boolean): string {
  const isPlain = /^\p{L}/u.test(text) && !/[{}[\]*&#!|>%@`\p{C}]|[^\S ]|: |---|[: ]$/u.test(text);
  const isKeyword = /^(?:true|false|null|yes|no|on|off|y|n)$/i.test(text);
  return isPlain && !isKeyword && !mustQuote ? text : quotedYaml(text);
}

/** Three dashes would end the block even inside quotes, so every third is escaped. */
export function quotedYaml(text: string): string {
  return JSON.stringify(text)
    .replace(/[\x7F-\x9F\u2028\u2029\uFEFF]/g, (unseen) => `\\u${unseen.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replaceAll('---', '--\\x2D');
}
