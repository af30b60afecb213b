import type { Project } from '../../coverage/project';
import type { Gates } from '../../guard/gates';
import { HARDEN_RULES } from '../../guard/lost-ask';
import { releasingSkills, watchedSkills } from '../../guard/releases';
import { holdsGuard } from '../../guard/same-guard';
import type { FileChange } from '../../text/edits';
import type { Owner } from '../../workspace/place';
import type { Plan } from '../action';
import { changeJson, changeTo, deletionOf } from './file-change';
import { gatesText, isEmpty } from './gates-text';
import { GUARD_EVENTS, withHandlers } from './handlers';
import {
  gatesPathOf,
  guardPathOf,
  installedGates,
  installedGatesIfValid,
  projectAt,
  settingsPathOf,
  userOf,
} from './installed';
import { addItems, removeItems, setValue, valueAt } from './json-edit';
import { guardNotice } from './notice';

export interface InstallExtra {
  /** A further edit of the owner's `settings.json`. A plugin has none. */
  readonly editSettings?: (text: string) => string;
  /** Have the user's own guard enforce this project's gates in sessions that start in a subfolder. */
  readonly subfolders?: boolean;
}

/**
 * Writes the guard, its gates, the handlers that they need, and a deny rule for each skill that releases a gate.
 * What is no longer needed goes, down to the guard itself.
 */
export function installGates(project: Project, update: (gates: Gates) => Gates, extra: InstallExtra = {}): Plan {
  const { workspace, owner } = project;
  const before = installedGates(workspace, owner);
  const after = completed(update(before), project);
  const others = (after.projects ?? []).map((root) => installedGatesIfValid(workspace, projectAt(root)));
  const changes = [
    ...guardChanges(project, owner, after),
    ...(owner.scope === 'plugin'
      ? pluginChanges(project, after)
      : changeJson(workspace, settingsPathOf(owner), (text) => {
          const edited = withRules(withHandlers(text, owner, [after, ...others], GUARD_EVENTS), before, after);
          return extra.editSettings?.(edited) ?? edited;
        })),
    ...subfolderChanges(project, after, extra),
  ];
  return { changes, notice: guardNotice(project, needsGuard(after)) };
}

/** The guard reads neither skills nor `skillgate.json`, so it is told what they say. */
function completed(gates: Gates, project: Project): Gates {
  const watched = watchedSkills(gates);
  const skills = gates.policy || watched.length ? project.skills() : [];
  const aliases = skills.flatMap(({ place, frontmatter: { name } }): [string, string][] => {
    if (!name || skills.some((other) => other.place.invocation === name)) return [];
    const names = place.pluginName ? [name, `${place.pluginName}:${name}`] : [name];
    return gates.policy || watched.includes(place.invocation) ? names.map((each) => [each, place.invocation]) : [];
  });
  return { ...gates, aliases: Object.fromEntries(aliases), wrappers: project.config.wrappers };
}

const needsGuard = ({ gates, readOnly, harden, policy, projects }: Gates): boolean =>
  ![gates, readOnly, harden, policy, projects].every(isEmpty);

function guardChanges({ workspace, guardText }: Project, owner: Owner, gates: Gates): FileChange[] {
  const [guardPath, gatesPath] = [guardPathOf(owner), gatesPathOf(owner)];
  const [guardFile, gatesFile] = [workspace.read(guardPath), workspace.read(gatesPath)];
  if (!needsGuard(gates)) return [...deletionOf(guardFile), ...deletionOf(gatesFile)];
  const isAsBefore = gatesFile && gatesText(installedGates(workspace, owner)) === gatesText(gates);
  return [
    ...(holdsGuard(guardFile, guardText()) ? [] : changeTo(guardPath, guardFile, guardText())),
    ...(isAsBefore ? [] : changeTo(gatesPath, gatesFile, gatesText(gates))),
  ];
}

const RULES_FOR = {
  deny: (gates: Gates): string[] => [
    ...releasingSkills(gates).map((skill) => `Skill(${skill})`),
    ...(gates.policy?.disableSkillTool ? ['Skill'] : []),
  ],
  ask: (gates: Gates): string[] => (gates.harden ? HARDEN_RULES : []),
};

function withRules(text: string, before: Gates, after: Gates): string {
  return Object.entries(RULES_FOR).reduce((result, [list, rulesFor]) => {
    const path = ['permissions', list];
    const needed = rulesFor(after);
    const stale = rulesFor(before).filter((rule) => !needed.includes(rule));
    return addItems(removeItems(result, path, stale), path, needed);
  }, text);
}

const LOAD_TIME_HOOKS = './hooks/skillgate/load-time.json';

/** An older Claude Code drops a plugin's hooks file that names PreSkillShellCommand, so that event has its own. */
function pluginChanges({ workspace, owner }: Project, gates: Gates): FileChange[] {
  const events = GUARD_EVENTS.filter((event) => event !== 'PreSkillShellCommand');
  const loadTimePath = owner.base + LOAD_TIME_HOOKS.slice(1);
  const isNeeded = gates.gates.some((gate) => gate.loadTime);
  const hooks = changeJson(workspace, `${owner.base}/hooks/hooks.json`, (text) => {
    const edited = withHandlers(text, owner, [gates], events);
    return edited === text || valueAt(edited, ['hooks']) ? edited : setValue(edited, ['hooks'], {});
  });
  if (!isNeeded && !workspace.stat(loadTimePath)) return hooks;
  const manifest = changeJson(workspace, `${owner.base}/.claude-plugin/plugin.json`, (text) => {
    const listed = valueAt(text, ['hooks']);
    const named = valueAt(text, ['name']) ? text : setValue(text, ['name'], owner.pluginName);
    const withList = listed && !Array.isArray(listed) ? setValue(named, ['hooks'], [listed]) : named;
    return (isNeeded ? addItems : removeItems)(withList, ['hooks'], [LOAD_TIME_HOOKS]);
  });
  const loadTime = isNeeded
    ? changeJson(workspace, loadTimePath, (text) => withHandlers(text, owner, [gates], ['PreSkillShellCommand']))
    : deletionOf(workspace.read(loadTimePath));
  return [...hooks, ...loadTime, ...manifest];
}

/** The user's guard reads the project's own `gates.json`, so there is no copy to go stale; only its handlers follow. */
function subfolderChanges(project: Project, gates: Gates, { subfolders }: InstallExtra): FileChange[] {
  const { workspace, owner } = project;
  if (owner.scope === 'personal' || owner.scope === 'plugin') return [];
  const user = userOf(workspace);
  const before = (subfolders ? installedGates : installedGatesIfValid)(workspace, user);
  const isListed = before.projects?.includes(owner.root);
  if (!subfolders && !(isListed && workspace.machine.usesUserSettings)) return [];
  const others = (before.projects ?? []).filter((root) => root !== owner.root);
  const after = { ...before, projects: needsGuard(gates) ? [...others, owner.root].sort() : others };
  const served = [
    after,
    ...after.projects.map((root) => (root === owner.root ? gates : installedGatesIfValid(workspace, projectAt(root)))),
  ];
  return [
    ...guardChanges(project, user, after),
    ...changeJson(workspace, settingsPathOf(user), (text) => withHandlers(text, user, served, GUARD_EVENTS)),
  ];
}
