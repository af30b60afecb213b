import { hasFlag, readArguments } from '../shell/arguments';
import type { Invocation } from '../shell/invocation';
import { lists } from '../shell/words';
import { writtenPaths } from '../shell/writes';
import { listingOf } from './catalogue';
import { matchForm, programOf, termsOf } from './form';

const READERS =
  ': [ test true false cd pushd popd pwd echo printf read sleep ls cat head tail wc grep egrep fgrep cut tr nl tac rev ' +
  'paste join comm column fold diff cmp stat du df basename dirname realpath readlink which type whoami id uname ' +
  'printenv ps uptime jq seq expr od strings md5sum sha1sum sha256sum shasum set shift exit return break continue ' +
  'Get-ChildItem Get-Content Get-Item Get-Location Select-String Select-Object Test-Path Write-Output Measure-Object';

/** Written like the catalogue's forms. A forbidden flag would write a file or start another program. */
const FORMS = [
  'rg !--pre|--hostname-bin',
  'fd !-x|-X|--exec|--exec-batch',
  'sort !--compress-program|--output',
  'tree !-o|-R',
  'file !-C|--compile',
  'date !-s|--set',
  'yq !-i|--inplace|--in-place|-s|--split-exp',
  'command -v|-V',
  'env $',
  'git status|log|diff|show|blame|shortlog|describe|grep|ls-files|ls-tree|rev-parse|rev-list|merge-base|cat-file|for-each-ref|show-ref|check-ignore|diff-tree !-c|--config-env|--exec-path|--output|-O|--open-files-in-pager',
  'git stash|worktree list !-c|--output',
  'git remote get-url',
  'git config --get|--get-all|--get-regexp|--list|-l',
  'gh pr|issue|run|release|repo|workflow|label list|view|diff|checks|status',
  'gh search',
  'gh api !-X|--method|-f|-F|--field|--raw-field|--input',
  'kubectl get|describe|logs|top|explain|version|api-resources|diff',
  'kubectl rollout status|history',
  'kubectl config view|current-context|get-contexts',
  'helm list|ls|status|history|get|show|version',
  'terraform show|output|validate|version',
  'terraform state list|show',
  'docker ps|images|logs|inspect|version|info',
  'npm ls|list|view|outdated',
  'aws * describe-*|list-*',
  'aws s3 ls',
  'aws sts get-caller-identity',
];

const OTHER_TEXT_TOOLS =
  'rg fd sed awk sort uniq tee tree file man info tldr help whatis whereis hash command logger touch mkdir alias';

const INERT_VARIABLES = 'LC_ALL LANG TZ NO_COLOR IFS';

const TRANSPARENT_WRAPPERS = 'bash sh zsh command timeout nice xargs find';

/** Programs whose arguments are only ever text or files, whatever words they hold. */
export const runsNoArgument = (program: string): boolean => lists(`${READERS} ${OTHER_TEXT_TOOLS}`, program);

/** Whether the command is known to change nothing. Anything that is not listed is assumed to. */
export function isReadOnly(invocation: Invocation): boolean {
  const { program, path, args, wrappers } = invocation;
  const isInstalled = path.resolved && /^(?:\/(?:usr\/)?bin\/)?[^/\\]+$/.test(path.value);
  if (!isInstalled || !wrappers.every((wrapper) => lists(TRANSPARENT_WRAPPERS, wrapper))) return false;
  // A variable such as GIT_EXTERNAL_DIFF makes a reader start any program.
  if (invocation.environment?.some((name) => !lists(INERT_VARIABLES, name))) return false;
  if (writtenPaths(invocation).length > 0) return false;
  if (lists(READERS, program)) return true;
  // An unresolved word could be any flag.
  if (args.some(({ value, resolved }) => !resolved && /^[-$`]/.test(value))) return false;

  const call = readArguments(args, listingOf(program)?.program);
  const values = call.operands.map(({ value }) => value);
  switch (program) {
    case 'find':
      return !args.some(({ value }) => /^-f(?:print|ls)/.test(value));
    case 'uniq':
      return values.length < 2;
    case 'sed':
      return (
        call.flags.every(({ name }) => lists('-n -E -r', name)) &&
        /^[\d,$]+p$|^s\/[^/\\]*\/[^/\\]*\/g?$/.test(values[0] ?? '')
      );
    case 'awk':
      return call.flags.every(({ name }) => name === '-F') && !values.some((value) => /system|[>|@]/.test(value));
  }
  if (program === 'git' && lists('branch tag remote', values[0] ?? '-')) {
    const lister = '-a -r -v -l --all --list --show-current --merged --no-merged --contains --sort --format';
    const onlyLists = args[0]?.value === values[0] && call.flags.every(({ name }) => lists(lister, name));
    return onlyLists && (values.length === 1 || hasFlag(call, '-l --list --merged --no-merged --contains'));
  }
  // A word after an unknown flag may be the real verb, so it is never skipped here.
  const strict = { ...call, operands: call.operands.map(({ value, resolved }) => ({ value, resolved })) };
  const hidesVerb = call.operands[0]?.after !== undefined && listingOf(program) !== undefined;
  // Many programs take the beginning of a long flag for the whole, as in `sort --out=a`.
  const shortensForbidden = (form: string): boolean =>
    call.flags.some(({ name }) => name.length > 2 && termsOf(form).forbidden.some((flag) => flag.startsWith(name)));
  const fits = (form: string): boolean => matchForm(form, strict) === 'yes' && !shortensForbidden(form);
  return !hidesVerb && FORMS.some((form) => programOf(form) === program && fits(form));
}
