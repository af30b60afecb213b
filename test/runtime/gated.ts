import type { ActionOptions } from '../../server/src/fixes/action';
import { applied } from '../fixes/gates/support';
import type { Files } from '../support/memory-workspace';
import type { Outcome } from './replay';

export type Fix = [path: string, action: string, options?: ActionOptions];

/** A project after these fixes, as the start of a scenario. */
export function gated(start: Files, ...fixes: Fix[]) {
  let files = start;
  for (const fix of fixes) files = applied(files, ...fix).files;
  return { files, relocate: { '"/project"': '"<project>"', '/home/user/': '<home>/' } };
}

/** For each turn, what became of each call. */
export const fates = ({ turns }: Outcome) =>
  turns.map(({ calls }) => calls.map(({ asked, failed }) => (asked ? 'asked' : failed ? 'refused' : 'ran')).join(' '));

export const writeTo = (path: string, content = 'changed\n') => ({
  tool: 'Write',
  input: { file_path: path.startsWith('<') ? path : `<project>/${path}`, content },
});

export const read = (path: string) => ({ tool: 'Read', input: { file_path: `<project>/${path}` } });

export const edit = (path: string, old_string: string, new_string: string) => ({
  tool: 'Edit',
  input: { file_path: `<project>/${path}`, old_string, new_string },
});

export const invoke = (skill: string, args?: string) => ({ tool: 'Skill', input: { skill, args } });

/** The next call in the script is the subagent's. */
export const SUBAGENT = {
  tool: 'Agent',
  input: { description: 'help', prompt: 'Do it.', subagent_type: 'general-purpose', run_in_background: false },
};
