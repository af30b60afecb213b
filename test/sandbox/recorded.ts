import type { HookRun } from '../../server/src/coverage/hook-run';
import type { useProjects } from './machine';
import SCRIPTS from './recorded.json';

/** Scripts, each with what the real program did with it on Debian 12. */
export { SCRIPTS };

const HELPERS = {
  'h/lib.sh': 'deny() { echo "$1 é" >&2; exit 2; }\nLIB=${BASH_SOURCE[0]}\n',
  'h/util.py': 'X=1\n',
  'h/u.cjs': 'exports.x=1',
  'h/m.mjs': 'export const y=2; export default 3',
  'h/p.txt': '# c\nkubectl.*apply\n\nrm -rf\n',
  'h/c.json': '{"a":["kubectl","x"]}',
};

export function layOutScript(
  { run, script }: { run: string; script: string },
  project: ReturnType<typeof useProjects>['project'],
) {
  const [program, file] = run.split(' ');
  const { folder, call } = project({ ...HELPERS, [`h/${file}`]: script });
  return {
    call: (env = {}) => call(`${program} "$CLAUDE_PROJECT_DIR/h/${file}"`, { env }),
    summary: (result: HookRun) =>
      result.outcome === 'exited'
        ? {
            exitCode: result.exitCode,
            stdout: result.stdout
              .replaceAll(folder, '<project>')
              .replaceAll(folder.replace(/\/project$/, ''), '<home>'),
          }
        : result,
  };
}
