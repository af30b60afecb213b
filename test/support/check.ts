import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ACTIONS } from '../../server/src/fixes';
import type { ActionOptions } from '../../server/src/fixes/action';
import type { Host } from '../../server/src/service/files';
import { createService } from '../../server/src/service/service';
import { contentAfter, pathOf } from '../../server/src/text/edits';
import { lazy } from '../../server/src/text/memo';
import { isInside, relative } from '../../server/src/workspace/paths';
import { DIST } from './cli';
import { absolute, contentOf, HOME, memoryWorkspace, ROOT, type Files, type MemoryOptions } from './memory-workspace';

export interface OpenOptions extends MemoryOptions {
  host?: Partial<Host>;
}

const guardText = lazy(() => readFileSync(join(DIST, 'guard.cjs'), 'utf8'));

export const shortPath = (path: string) =>
  isInside(HOME, path) ? `~${path.slice(HOME.length)}` : relative(ROOT, path);

/** The service over files in memory. Hooks are not simulated unless `host` says how. */
export function open(files: Files, options: OpenOptions = {}) {
  const workspace = memoryWorkspace(files, options);
  const service = createService({
    workspace,
    guardText,
    simulate: async () => ({ outcome: 'unknown', reason: 'this test has no interpreter', filesRead: [] }),
    proofOf: () => undefined,
    ...options.host,
  });
  const everywhere = [ROOT, HOME].filter((folder) => workspace.stat(folder));
  return {
    service,
    skill: (path: string) => service.skillAt(absolute(path))!.skill,
    project: (path: string) => service.projectAt(absolute(path)),
    findings: (path?: string) => service.check(service.scan(path ? [absolute(path)] : everywhere)),
    /** All files after the action, and its notice. */
    fix(path: string, name: string, actionOptions: ActionOptions = {}) {
      const action = ACTIONS.find((candidate) => candidate.name === name)!;
      const { changes, notice } = service.plan(absolute(path), (skill, project) =>
        action.plan(skill, project, actionOptions),
      );
      const after = Object.fromEntries(Object.entries(files).map(([file, content]) => [file, contentOf(content)]));
      for (const change of changes) {
        const [file, content] = [shortPath(pathOf(change)), contentAfter(change)];
        if (content === undefined) delete after[file];
        else after[file] = content;
      }
      return { files: after, notice, changes };
    },
  };
}

export interface CheckOptions extends OpenOptions {
  /** The rules to look at. By default: those that the fixture marks, and every warning or error. */
  rules?: string[];
}

/**
 * Asserts that the findings are exactly those marked. `//- path` starts a file, and `// ^^^ rule` marks the line above;
 * `//< ^^^ rule` marks from that line's first column. Returns the findings.
 */
export function check(fixture: string, options: CheckOptions = {}) {
  const { files, marks } = parseFixture(fixture);
  const findings = open(files, options)
    .findings()
    .filter(({ rule, severity }) =>
      options.rules
        ? options.rules.includes(rule)
        : severity === 'error' || severity === 'warning' || marks.some((mark) => mark.endsWith(` ${rule}`)),
    );
  const found = findings.map(({ file, span, rule }) => {
    const { line, character } = file.positionAt(span.start);
    const end = Math.min(span.end, file.lineSpan(line + 1).end);
    return markOf(shortPath(file.path), line + 1, character, file.text.slice(span.start, end), rule);
  });
  expect(found.toSorted()).toEqual(marks.toSorted());
  return findings;
}

const markOf = (path: string, line: number, column: number, text: string, rule: string) =>
  `${path}:${line}:${column + 1} «${text}» ${rule}`;

function parseFixture(fixture: string) {
  const lines = fixture.replace(/^\n/, '').trimEnd().split('\n');
  const indent = lines[0]!.search(/\S/);
  const contents = new Map<string, string[]>();
  const marks: string[] = [];
  let path = '';
  for (const line of lines.map((text) => text.slice(indent))) {
    const mark = /^\/\/(<?) *(\^+) (\S+)$/.exec(line);
    if (line.startsWith('//- ')) contents.set((path = line.slice(4)), []);
    else if (!mark) contents.get(path)!.push(line);
    else {
      const written = contents.get(path)!;
      const [start, end] = [mark[1] ? 0 : line.indexOf('^'), line.lastIndexOf('^') + 1];
      marks.push(markOf(path, written.length, start, written.at(-1)!.slice(start, end), mark[3]!));
    }
  }
  return { files: Object.fromEntries([...contents].map(([file, text]) => [file, `${text.join('\n')}\n`])), marks };
}
