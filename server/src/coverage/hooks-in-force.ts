import type { DataPath } from '../settings/data';
import { readHooks, type HookEntry } from '../settings/hook-entries';
import { settingsFor, type Scope, type ScopedSettings } from '../settings/scopes';
import type { Skill } from '../skill/skill';
import { memoized } from '../text/memo';
import type { Location, Related } from '../text/source-file';
import { spanAt } from '../text/span';
import { basename } from '../workspace/paths';
import type { Project } from './project';

/** A well-formed handler and where it is registered. */
export interface Hook extends HookEntry {
  readonly scope: Scope | 'skill';
  /** The value of `CLAUDE_PLUGIN_ROOT`. */
  readonly pluginRoot?: string;
  /** Why Claude Code does not load it. */
  readonly dropped?: Dropped;
  readonly locate: (path: DataPath) => Location;
}

export interface Dropped {
  /** A clause: "the file is not valid". */
  readonly because: string;
  readonly action: string;
  readonly related: Related;
}

export const settingsOf = memoized((project: Project) => settingsFor(project.workspace, project.owner));

export const settingsHooks = memoized((project: Project): Hook[] =>
  settingsOf(project).flatMap((settings) =>
    settings.hooks.map((entry) => ({
      ...entry,
      scope: settings.scope,
      pluginRoot: settings.scope === 'plugin' ? project.owner.base : undefined,
      dropped: voiding(settings) ?? switchedOff(project, settings.scope),
      locate: (path: DataPath) => ({ file: settings.file, span: settings.spanOf(path) }),
    })),
  ),
);

export function skillHooks(skill: Skill, project: Project): Hook[] {
  const { file, frontmatter, place } = skill;
  const { entries, defects } = readHooks(frontmatter.hooks);
  const locate = (path: DataPath): Location => ({ file, span: frontmatter.spanOf(path) ?? spanAt(0, 0) });
  const droppedBy = (event: string): Dropped | undefined => {
    const defect = defects.find(({ path }) => path[1] === event);
    if (!defect) return switchedOff(project, 'skill');
    const related = { ...locate(defect.path), message: `${defect.fault}.` };
    return { because: 'a malformed hook beside it drops every hook of that event', action: defect.action, related };
  };
  const forked: Dropped = {
    because: 'frontmatter hooks never fire under `context: fork`',
    action: 'Move it to settings.',
    related: { ...locate(['context']), message: 'The skill is forked here.' },
  };
  return entries.map((entry) => ({
    ...entry,
    scope: 'skill',
    pluginRoot: place.scope === 'plugin' ? place.base : place.folder,
    dropped: frontmatter.forked ? forked : droppedBy(entry.event),
    locate,
  }));
}

export function voiding({ file, voidedBy, spanOf }: ScopedSettings): Dropped | undefined {
  if (!voidedBy) return undefined;
  const span = voidedBy.span ?? spanOf(voidedBy.path, voidedBy.inKey);
  const line = file.lineNumberAt(span.start);
  return {
    because: `Claude Code drops all of ${basename(file.path)} for a fault on line ${line}`,
    action: 'Mend that file.',
    related: { file, span, message: `${voidedBy.fault}.` },
  };
}

/** The highest-ranking loaded file that sets this key, if it sets it to true. */
export function switchedOnBy(files: readonly ScopedSettings[], key: string): Related | undefined {
  const last = files.findLast(({ content, voidedBy, scope }) => key in content && !voidedBy && scope !== 'plugin');
  return last?.content[key] === true
    ? { file: last.file, span: last.spanOf([key], true), message: `\`${key}\` is set here.` }
    : undefined;
}

function switchedOff(project: Project, scope: Hook['scope']): Dropped | undefined {
  const all = settingsOf(project);
  const managed = all.filter((settings) => settings.scope === 'managed');
  const off = (key: string, files: readonly ScopedSettings[]): Dropped | undefined => {
    const related = switchedOnBy(files, key);
    if (!related) return undefined;
    const because = `\`${key}\` in ${basename(related.file.path)} switches it off`;
    return { because, action: 'Remove that setting, or add a permission rule.', related };
  };
  if (scope === 'managed') return off('disableAllHooks', managed);
  // A project may switch the hooks off, but not back on for a user who switched them off.
  const voting = all.filter((settings) => settings.scope !== 'project' || settings.content.disableAllHooks);
  return off('disableAllHooks', voting) ?? off('allowManagedHooksOnly', managed);
}
