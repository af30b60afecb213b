import { posix } from 'node:path';
import { ancestors } from '../../../workspace/paths';
import { type Exit, failure, type Process, success, unsupported } from '../../simulation';
import { Repository } from './repository';

const NEEDS_REPOSITORY =
  /^(rev-parse|branch|symbolic-ref|status|log|ls-files|remote|show|show-ref|describe|rev-list|merge-base|worktree|tag) /;
const FATAL = 128;

const line = (text: string): Exit => success(`${text}\n`);
const short = (reference: string): string => reference.replace(/^refs\/(heads|remotes|tags)\//, '');

/** The questions that hooks ask most: where the repository is, which branch is checked out, and where it leads. */
export function git(process: Process): Exit {
  const { files } = process.simulation;
  const args = process.argv.slice(1).filter((word) => !/^--no-(pager|optional-locks)$/.test(word));
  const isMoved = args[0] === '-C';
  const cwd = files.realpath(posix.resolve(process.cwd, isMoved ? (args[1] ?? '') : ''));
  const words = args.slice(isMoved ? 2 : 0).filter((word) => word !== '-q' && word !== '--quiet');
  const question = words.join(' ');
  if (Object.keys(process.env).some((name) => /^GIT_(DIR|WORK_TREE|CONFIG|CEILING)/.test(name))) unsupported(process);
  if (!files.stat(cwd)) return failure(FATAL, `fatal: cannot change to '${cwd}': No such file or directory`);
  const root = ancestors(cwd).find((folder) => files.stat(posix.join(folder, '.git')));
  if (!root) {
    // Outside a repository `git diff` compares files, and prints its usage without two of them.
    if (/^diff( --(cached|staged|name-only|name-status|stat))*$/.test(question)) return failure(129, 'usage: git diff');
    if (!NEEDS_REPOSITORY.test(`${question} `)) unsupported(process);
    return failure(FATAL, 'fatal: not a git repository (or any of the parent directories): .git');
  }
  if (question === 'rev-parse --show-toplevel') return line(root);
  if (question === 'rev-parse --is-inside-work-tree') return line('true');
  const repository = new Repository(root, process);
  const isQuiet = args.includes('-q') || args.includes('--quiet');
  const answer =
    place(question, repository, cwd) ?? reference(question, repository, isQuiet) ?? setting(question, repository);
  return answer ?? unsupported(process);
}

function place(question: string, { root, folder }: Repository, cwd: string): Exit | undefined {
  if (/^rev-parse (--absolute-git-dir|--path-format=absolute --git-(common-)?dir)$/.test(question)) return line(folder);
  if (question === 'rev-parse --git-dir') return line(root === cwd ? '.git' : folder);
  return question === 'rev-parse --git-common-dir' ? line(posix.relative(cwd, folder)) : undefined;
}

function reference(question: string, repository: Repository, isQuiet: boolean): Exit | undefined {
  const { branch } = repository;
  const missing = isQuiet ? failure(1) : failure(FATAL, 'fatal: no such reference');
  if (question === 'branch --show-current') return branch ? line(branch) : success();
  if (question === 'rev-parse --abbrev-ref HEAD') {
    return repository.commit('HEAD')
      ? line(branch ?? 'HEAD')
      : { ...failure(FATAL, 'fatal: no commit'), stdout: 'HEAD\n' };
  }
  const [, verb, name = ''] = /^([\w -]+?) (HEAD|refs(?:\/\w[\w.-]*)+)(?: --short)?$/.exec(question) ?? [];
  if (verb === 'symbolic-ref' || verb === 'symbolic-ref --short') {
    const target = repository.target(name);
    return target ? line(question.includes('--short') ? short(target) : target) : missing;
  }
  if (verb && question.endsWith(name)) {
    const commit = repository.commit(name);
    if (verb === 'rev-parse --verify') return commit ? line(commit) : missing;
    if (verb === 'show-ref --verify') return commit ? success(isQuiet ? '' : `${commit} ${name}\n`) : missing;
    return verb === 'rev-parse' && commit ? line(commit) : undefined;
  }
  const [, which] =
    /^rev-parse --abbrev-ref (?:--symbolic-full-name )?(?:HEAD)?@\{(u|upstream|push)\}$/.exec(question) ?? [];
  if (!which || !branch || isQuiet) return undefined;
  if (which === 'push') return repository.hasRemotes ? undefined : missing;
  const [remote, merge] = ['remote', 'merge'].map((key) => repository.ownSetting(`branch.${branch}.${key}`));
  if (!remote || !merge) return missing;
  const upstream = `${remote}/${short(merge)}`;
  return repository.commit(`refs/remotes/${upstream}`) ? line(upstream) : undefined;
}

function setting(question: string, repository: Repository): Exit | undefined {
  const remote = /^remote get-url ([\w-]+)$/.exec(question)?.[1];
  if (remote) {
    const url = repository.ownSetting(`remote.${remote}.url`);
    return url ? line(url) : failure(2, `error: No such remote '${remote}'`);
  }
  const key = /^config (?:--get )?(\w\S*\.[A-Za-z][\w-]*)$/.exec(question)?.[1];
  if (!key) return undefined;
  const value = repository.setting(key);
  return value === undefined ? failure(1) : line(value);
}
