import { posix } from 'node:path';
import { ancestors } from '../../workspace/paths';
import { type Exit, failure, type Process, success, unsupported } from '../simulation';

const NEEDS_REPOSITORY = /^(rev-parse|branch|symbolic-ref|status|log|ls-files|remote|show|describe|rev-list) /;

/** The questions that hooks ask most: where the repository is, and which branch is checked out. */
export function git(process: Process): Exit {
  const { files } = process.simulation;
  const isMoved = process.argv[1] === '-C';
  const cwd = files.realpath(posix.resolve(process.cwd, isMoved ? (process.argv[2] ?? '') : ''));
  const words = process.argv.slice(isMoved ? 3 : 1).filter((word) => word !== '-q' && word !== '--quiet');
  const question = words.join(' ');
  if (!NEEDS_REPOSITORY.test(`${question} `) || process.env.GIT_DIR) unsupported(process);
  const root = files.stat(cwd) && ancestors(cwd).find((folder) => files.stat(posix.join(folder, '.git')));
  if (!root) return failure(128, 'fatal: not a git repository (or any of the parent directories): .git');

  if (question === 'rev-parse --show-toplevel') return success(`${root}\n`);
  if (question === 'rev-parse --is-inside-work-tree') return success('true\n');
  const folder = posix.join(root, '.git');
  if (files.stat(folder)?.kind !== 'folder') unsupported(process);
  if (question === 'rev-parse --git-dir') return success(root === cwd ? '.git\n' : `${folder}\n`);

  const branch = /^ref: refs\/heads\/(.+)/.exec(files.read(`${folder}/HEAD`).toString())?.[1];
  if (!branch || branch === '.invalid') return unsupported(process);
  if (question === 'branch --show-current' || question === 'symbolic-ref --short HEAD') return success(`${branch}\n`);
  const packed = `${folder}/packed-refs`;
  const hasCommit =
    files.stat(`${folder}/refs/heads/${branch}`) ??
    (files.stat(packed) && files.read(packed).includes(` refs/heads/${branch}\n`));
  return question === 'rev-parse --abbrev-ref HEAD' && hasCommit ? success(`${branch}\n`) : unsupported(process);
}
