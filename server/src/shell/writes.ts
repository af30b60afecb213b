import { hasFlag, readArguments, valuesOf } from './arguments';
import { foundPath } from './find';
import type { Invocation, Word } from './invocation';
import { lists } from './words';

const CHANGES_ALL = 'tee rm rmdir unlink shred mv touch mkdir truncate chmod chown trash rimraf';
const CHANGES_LAST = 'cp ln install rsync scp';
const CMDLETS = 'set-content add-content clear-content out-file new-item remove-item move-item rename-item tee-object';

/** The files that a command creates, changes or removes, as far as its words show. Devices do not count. */
export const writtenPaths = (invocation: Invocation): Word[] =>
  [...invocation.writes, ...pathsInArguments(invocation)].filter(
    ({ value }) => !/^(?:\/dev\/(?:null|std(?:out|err)|tty|fd\/\d+)|\$null|-)$/.test(value),
  );

function pathsInArguments({ program, args }: Invocation): readonly Word[] {
  const read = (valued: string): ReturnType<typeof readArguments> => readArguments(args, { valued });
  if (lists(CHANGES_ALL, program)) {
    const { operands } = read(program === 'truncate' ? '-s' : program === 'mkdir' ? '-m' : '');
    return program.startsWith('ch') && operands.length > 1 ? operands.slice(1) : operands;
  }
  if (lists(CHANGES_LAST, program)) {
    const parsed = read(program === 'rsync' ? '-e --exclude' : '-t --target-directory -m');
    const folders = valuesOf(parsed, program === 'rsync' ? '' : '-t --target-directory');
    return folders.length > 0 ? folders : parsed.operands.slice(-1);
  }
  const cmdlet = program.toLowerCase();
  if (lists(CMDLETS, cmdlet) || cmdlet === 'copy-item') {
    const { operands } = readArguments(args, { wholeFlags: true, valued: '-value -encoding -itemtype -erroraction' });
    return cmdlet === 'copy-item' ? operands.slice(-1) : cmdlet.endsWith('-content') ? operands.slice(0, 1) : operands;
  }
  switch (program) {
    case 'sed':
    case 'perl': {
      const parsed = read('-e -f --expression --file');
      if (!hasFlag(parsed, '-i --in-place')) return [];
      const operands = parsed.operands.filter(({ value }) => value !== '');
      return hasFlag(parsed, '-e -f --expression --file') ? operands : operands.slice(1);
    }
    case 'dd':
      return args
        .filter(({ value }) => value.startsWith('of='))
        .map((word) => ({ ...word, value: word.value.slice(3) }));
    case 'curl':
    case 'sort':
      return valuesOf(read('-o --output'), '-o --output');
    case 'wget':
      return valuesOf(read('-O --output-document'), '-O --output-document');
    case 'find':
      return args.some(({ value }) => value === '-delete') ? [foundPath(args)] : [];
    case 'git': {
      const [verb, ...paths] = read('-C -c -s --source').operands;
      return lists('rm mv restore', verb?.value ?? '-') ? paths : [];
    }
    default:
      return [];
  }
}
