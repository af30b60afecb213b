import type { Checkpoint } from '../../skill/body/body';
import type { Skill } from '../../skill/skill';

const WRITING = /\b(?:writ|edit|creat|sav|updat|modif|chang|revis|append|generat|overwrit|appl|fix|proofread|add)/i;
const FILE_NAME = /^[^\s/]*[^\s/.]\.(?:md|mdx|txt|json|ya?ml|toml|html|css|csv|sql|xml|[jt]sx?|py|go|rs|rb|java|tf)$/i;
const PLACEHOLDER = /<[^<>]*>|\$?\{[^{}]*\}|\[[^[\]]*\]|\$\w+|\b(?:N{2,}|X{2,}|x{3,}|YYYY|MM|DD)\b|\.{3}|…/g;
const MOST_GLOBS = 4;

/**
 * Globs for the files that a checkpoint's step writes: those named between it and the next checkpoint,
 * or else, as in "show me the draft before you edit it", the last ones before it.
 */
export function proposedGlobs(skill: Skill, checkpoint: Checkpoint): string[] {
  const { file, frontmatter } = skill;
  const line = file.lineSpan(file.lineNumberAt(checkpoint.span.start));
  const next = skill.checkpoints().find(({ span }) => span.start > line.end);
  const end = next ? file.lineSpan(file.lineNumberAt(next.span.start)).start : undefined;
  const written = (text: string): string[][] =>
    text
      .split('\n')
      .filter((each) => WRITING.test(each.replace(/`[^`]*`/g, '')))
      .map(globsIn)
      .filter((globs) => globs.length);
  const after = written(file.text.slice(line.start, end)).flat();
  const globs = after.length ? after : (written(file.text.slice(frontmatter.bodyStart, line.start)).at(-1) ?? []);
  return [...new Set(globs)].slice(0, MOST_GLOBS);
}

function globsIn(line: string): string[] {
  return line.split('`').flatMap((part, index) => {
    const isCode = index % 2 === 1;
    const words = isCode ? [part] : part.split(/\s+/).map((word) => word.replace(/^[("']|[)"'.,;:]{1,3}$/g, ''));
    // In prose, "and/or" is no path.
    return words
      .filter((word) => isCode || (word.includes('/') && /\/$|\.\w{1,5}$/.test(word)))
      .flatMap((word) => globOf(word) ?? []);
  });
}

function globOf(text: string): string | undefined {
  const path = text.replace(/^(?:\$\{?CLAUDE_PROJECT_DIR\}?|\.)\//, '');
  if (/^[~/@-]|^\.\.|^\$\{?CLAUDE_|^(?:references|path\/to)\/|[:|;&=(]/.test(path)) return undefined;
  const parts = path.replace(PLACEHOLDER, '*').split('/');
  const [first = ''] = parts;
  if (parts.length === 1 ? !FILE_NAME.test(first) : /\s/.test(first)) return undefined;
  // `NNNN title.md` stands for any such file.
  const glob = parts.map((part) => (part === '**' ? part : part.replace(/\*.*?(\.\w{1,5})?$/, '*$1'))).join('/');
  if (parts.length === 1) return `**/${glob}`;
  if (glob.endsWith('/')) return `${glob}**`;
  // `origin/main` and `bin/tool --flag` are no files to write.
  return /\.\w{1,5}$|\*\*$/.test(glob) && !/\s/.test(glob) ? glob : undefined;
}
