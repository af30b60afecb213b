// Seen on Claude Code 2.1.358: a safety prompt of its own takes the place of a hook's `ask`, and bypassed permissions then
// skip that prompt, so the call runs. That happens where a call writes a protected path, and where a pre-approved command
// runs in the background with `&`. An ask rule, and a hook's `deny`, still hold.
import type { Invocation } from '../shell/invocation';
import { lists } from '../shell/words';
import { writtenPaths } from '../shell/writes';

/** Does nothing, but a Bash command that starts with a subshell gets an ordinary prompt. Deny rules still see through it. */
export const KEEP_ASK = '(:); ';

const FOLDERS = '.git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn';
const FILES =
  '.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv .zlogin ' +
  '.zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml ' +
  '.bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml ' +
  'gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json .mcp.json .claude.json';

/** Names that Windows would read as another file or a device. */
const SUSPICIOUS = /~\d|[^./][. ]$|\.\.\.(?:\/|$)|\.(?:con|prn|aux|nul|com\d|lpt\d)$|^\/\//;

export function isProtectedPath(path: string): boolean {
  const spelt = path.toLowerCase().replaceAll('\\', '/').replaceAll('.claude/worktrees', '');
  const names = spelt.split('/');
  return (
    names.some((name) => lists(FOLDERS, name)) ||
    lists(FILES, names.at(-1) ?? '') ||
    /(?:^|\/)\.config\/git(?:\/|$)/.test(spelt) ||
    SUSPICIOUS.test(spelt)
  );
}

/** The paths that Claude Code takes a command to write. */
export function checkedPaths(invocation: Invocation): string[] {
  const { program, args, writes } = invocation;
  const isChecked = lists('mv rm rmdir mkdir touch tee sed', program) || /^\w+-(?:item|content|file)$/i.test(program);
  const words = program === 'cp' ? [...writes, ...args] : isChecked ? writtenPaths(invocation) : writes;
  return words.map(({ value }) => value);
}

/** Harden adds these as ask rules, so that an edit of the settings or the guard can still be approved. */
export const HARDEN_RULES = ['.claude/settings.json', '.claude/settings.local.json', '.claude/hooks/skillgate/**'].map(
  (glob) => `Edit(//**/${glob})`,
);

export const isUnderHardenRules = (path: string): boolean =>
  /\/\.claude\/(?:settings(?:\.local)?\.json$|hooks\/skillgate\/)/.test(path);
