import { posix } from 'node:path';
import { type Exit, type Process, success, unsupported } from '../simulation';
import { findProgram } from './find-program';
import { git } from './git/git';
import { SMALL_PROGRAMS } from './small-programs';

const WORD = /(?:[\w./=:@,+-]|"[^"$`\\]*"|'[^']*'|(?<=@)\{\w+\})+/g;
/** A command, and what hooks put after one to hide its failure. */
const LINE = /^(.*?)( 2> ?\/dev\/null)?(?: \|\| (true|pwd|echo(?: .*)?))?$/s;

/**
 * A child of Python or Node, which cannot wait for a shell. `line` is the words, or a shell's line of plain words.
 * Undefined if this machine has no such program or folder.
 */
export function startNow(parent: Process, line: string | readonly string[], folder: string): Exit | undefined {
  const cwd = posix.resolve(parent.cwd, folder);
  if (parent.simulation.files.stat(cwd)?.kind !== 'folder') return undefined;
  if (typeof line !== 'string') return run({ ...parent, argv: line, cwd });

  const refuse = (): never => unsupported({ ...parent, argv: [line] });
  const wordsOf = (text: string): string[] =>
    /[^ ]/.test(text.replace(WORD, ''))
      ? refuse()
      : (text.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  const [, command = '', isSilent, fallback] = LINE.exec(line.trim()) ?? [];
  const [other, ...words] = wordsOf(fallback ?? '');
  if (words.some((word) => /^-|\\/.test(word))) refuse();
  const exit = run({ ...parent, argv: wordsOf(command), cwd }) ?? refuse();
  const stderr = isSilent ? '' : exit.stderr;
  if (!other || exit.exitCode === 0) return { ...exit, stderr };
  const printed = other === 'true' ? '' : `${other === 'pwd' ? cwd : words.join(' ')}\n`;
  return { ...success(exit.stdout + printed), stderr };
}

function run(child: Process): Exit | undefined {
  const [name = ''] = child.argv;
  // The last two read an input, which a parent has no way to give them here.
  if (/[/=]|^(xargs|shasum)$/.test(name)) unsupported(child);
  const path = findProgram(name, child);
  if (path === undefined) return undefined;
  if (child.simulation.files.isReadable(path)) unsupported(child);
  return (name === 'git' ? git : (Object.hasOwn(SMALL_PROGRAMS, name) && SMALL_PROGRAMS[name]) || unsupported)(child);
}
