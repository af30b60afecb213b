import { parse } from 'jsonc-parser';
import { memoized } from '../text/memo';
import type { SourceFile } from '../text/source-file';
import type { Span } from '../text/span';
import { quoted } from '../text/wording';
import { isList, isObject, isText, type DataObject, type DataPath, type Defect } from './data';
import { EVENT_NAMES, readHooks, type HookEntry } from './hook-entries';
import { jsonSpans, syntaxDefect, unlessTooDeep } from './json-spans';
import { PERMISSION_TYPES, SETTING_TYPES } from './setting-types';
import { mistyped } from './value-types';

/** A settings file, or a plugin's hooks file. */
export interface Settings {
  readonly file: SourceFile;
  /** What the author wrote, as far as it can be made out. None of it counts where `voidedBy` is set. */
  readonly content: DataObject;
  /** The first defect that makes Claude Code drop the whole file. */
  readonly voidedBy?: Defect;
  readonly defects: readonly Defect[];
  readonly hooks: readonly HookEntry[];
  readonly rules: readonly RuleEntry[];
  /** Where a value or its key stands; failing that, the nearest value around it. */
  readonly spanOf: (path: DataPath, inKey?: boolean) => Span;
}

export interface RuleEntry {
  readonly list: (typeof RULE_LISTS)[number];
  readonly text: string;
  readonly path: DataPath;
}

const RULE_LISTS = ['deny', 'ask', 'allow'] as const;

export const readSettings = memoized((file: SourceFile): Settings => {
  const { content, syntax } = contentOf(file.text);
  const permissions = isObject(content.permissions) ? content.permissions : {};
  const hooks = readHooks(content.hooks);
  const defects = [
    ...syntax,
    ...mistyped(content, SETTING_TYPES, [], true),
    ...mistyped(permissions, PERMISSION_TYPES, ['permissions'], true),
    ...hooks.defects,
    ...strayEvents(content),
  ];
  return {
    file,
    content,
    voidedBy: defects.find(({ voidsFile }) => voidsFile),
    defects,
    hooks: hooks.entries,
    rules: RULE_LISTS.flatMap((list) => rulesIn(list, permissions[list])),
    spanOf: jsonSpans(file.text),
  };
});

function contentOf(text: string): { content: DataObject; syntax: Defect[] } {
  if (!text.trim()) return { content: {}, syntax: [] };
  try {
    const content: unknown = JSON.parse(text);
    if (isObject(content)) return { content, syntax: [] };
    const fault = 'The file is not a JSON object';
    return {
      content: {},
      syntax: [{ path: [], fault, action: 'Put the settings between `{` and `}`.', voidsFile: true }],
    };
  } catch {
    const meant = unlessTooDeep((): unknown => parse(text));
    return { content: isObject(meant) ? meant : {}, syntax: [syntaxDefect(text)] };
  }
}

function rulesIn(list: RuleEntry['list'], texts: unknown): RuleEntry[] {
  if (!isList(texts)) return [];
  return texts.flatMap((text, index) => (isText(text) ? { list, text, path: ['permissions', list, index] } : []));
}

function strayEvents(content: DataObject): Defect[] {
  return Object.keys(content)
    .filter((key) => EVENT_NAMES.includes(key))
    .map((event) => ({
      path: [event],
      inKey: true,
      fault: `${quoted(event)} stands outside \`hooks\``,
      action: 'Move it into a top-level `hooks` object.',
      voidsFile: false,
    }));
}
