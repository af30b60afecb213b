import { InputError } from '../../text/input-error';
import { remembered } from '../../text/memo';
import type { SourceFile } from '../../text/source-file';
import { basename } from '../../workspace/paths';
import { codeEffects, type CodeLanguage } from './code-effects';
import { summed, type Effect, type ReviewLine } from './line';
import { shellEffects } from './shell-effects';

type Language = 'bash' | 'powershell' | CodeLanguage;

const LANGUAGES: readonly (readonly [Language, ending: RegExp, interpreter: RegExp])[] = [
  ['bash', /\.(?:sh|bash|zsh)$/i, /\b(?:ba|z|da|k)?sh\b/],
  ['powershell', /\.psm?1$/i, /\bpwsh\b/],
  ['python', /\.py$/i, /\b(?:python|uv\b)/],
  ['javascript', /\.[cm]?[jt]sx?$/i, /\b(?:node|bun|deno|tsx)\b/],
];
const OTHER_CODE = /\.(?:rb|pl|php|lua|go|rs|swift|java|jar|bat|cmd|fish|exe|dll|so|dylib|wasm|pyc|zip|tgz|gz|whl)$/i;

/** Undefined for a file that is no code. Throws an InputError for code that cannot be read. */
export function languageOf({ path, text }: SourceFile, isExecutable: boolean): Language | undefined {
  const shebang = /^#!.{0,200}/.exec(text)?.[0];
  const [language] =
    LANGUAGES.find(([, , interpreter]) => shebang && interpreter.test(shebang)) ??
    LANGUAGES.find(([, ending]) => ending.test(path)) ??
    [];
  const isBinary = text.includes('\0');
  const isBareProgram = isExecutable && !basename(path).includes('.');
  if (isBinary ? language || isBareProgram : !language && shebang) throw new InputError(UNKNOWN_LANGUAGE);
  if (!language && OTHER_CODE.test(path)) throw new InputError(UNKNOWN_LANGUAGE);
  return language;
}

const UNKNOWN_LANGUAGE = 'It may be a program, but is not shell, Python or JavaScript text.';
const SHOWN_CHARACTERS = 160;

/** One entry for each line that does something. A very long line, as in minified code, is taken in pieces. */
export function scriptLines(file: SourceFile, language: Language): ReviewLine[] {
  const effects =
    language === 'bash' || language === 'powershell'
      ? shellEffects(file.text, language)
      : codeEffects(file.text, language, shellEffects);
  const pieces = new Map<number, Effect[]>();
  let start = -Infinity;
  for (const effect of effects.sort((a, b) => a.offset - b.offset)) {
    const line = file.lineSpan(file.lineNumberAt(effect.offset));
    if (start < line.start) start = line.start;
    if (effect.offset - start > SHOWN_CHARACTERS / 2 && line.end - start > SHOWN_CHARACTERS) start = effect.offset;
    remembered(pieces, start, () => []).push(effect);
  }
  return Array.from(pieces, ([from, found]) => {
    const line = file.lineSpan(file.lineNumberAt(from));
    const end = Math.min(line.end, from + SHOWN_CHARACTERS);
    const text = `${from > line.start ? '…' : ''}${file.text.slice(from, end).trim()}${end < line.end ? '…' : ''}`;
    return { file, span: { start: from, end }, text, ...summed(found) };
  });
}
