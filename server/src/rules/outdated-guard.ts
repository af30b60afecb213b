import { GUARD_FILE, guardFolderIn } from '../guard/layout';
import { holdsGuard } from '../guard/same-guard';
import { readIfPossible } from '../workspace/workspace';
import type { Rule } from './rule';

export const outdatedGuard: Rule = {
  name: 'outdated-guard',
  severity: 'information',
  doc: {
    summary: "The generated `guard.cjs` is not this release's.",
    details:
      'Another release wrote it, or a person or a formatter has changed it. It may still work, but Skillgate can no longer ' +
      'vouch for it from its own code. Take the quick fix, or run `skillgate fix SKILL.md --action update-guard`. The gates stay.',
    example: {
      '.claude/skills/notes/SKILL.md': '---\ndescription: Take notes\n---\n\nTake notes.\n',
      '.claude/hooks/skillgate/guard.cjs': '// Skillgate guard 0.0.1\n',
    },
  },

  checkProject({ workspace, owner, guardText }) {
    const file = readIfPossible(workspace, `${guardFolderIn(owner.base)}/${GUARD_FILE}`);
    if (!file || holdsGuard(file, guardText())) return [];
    const [its, ours] = [file.text, guardText()].map((text) => /^\/\/ Skillgate guard (\d[\w.-]*)/.exec(text)?.[1]);
    const message =
      its && its !== ours
        ? `This guard is from Skillgate ${its}, not ${ours}, so it may hold other commands than you are told. Update the older of the two.`
        : 'This guard has been altered, so it may not hold what its gates say. Restore it.';
    const edits = [{ span: { start: 0, end: file.text.length }, text: guardText() }];
    return [
      {
        file,
        span: file.lineSpan(1),
        message,
        mends: [{ title: "Replace it with this release's guard", edits, safe: false }],
      },
    ];
  },
};
