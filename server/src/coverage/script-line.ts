import type { Related } from '../text/source-file';
import { spanAt } from '../text/span';
import type { Hook } from './hooks-in-force';
import { launchOf, withoutComments } from './launch';
import type { Project } from './project';

/** The first place where one of the hook's scripts holds this pattern, outside comments; as a list, empty if there is none. */
export function scriptLine(hook: Hook, project: Project, pattern: RegExp, message: string): Related[] {
  for (const { script } of launchOf(hook, project).starts) {
    const found = script && pattern.exec(withoutComments(script));
    if (found) return [{ file: script, span: spanAt(found.index, found[0].length), message }];
  }
  return [];
}
