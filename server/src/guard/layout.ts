export const GUARD_FILE = 'guard.cjs';
export const GATES_FILE = 'gates.json';

/** The state's folder has a name that no command holds by chance. */
export const STATE_NAME = 'skillgate-state';

/** `base` is a project's `.claude`, the user's config folder or a plugin. */
export const guardFolderIn = (base: string): string => `${base}/hooks/skillgate`;

export const stateFolderIn = (configFolder: string): string => `${configFolder}/${STATE_NAME}`;

export const SHELL_TOOLS: readonly string[] = ['Bash', 'PowerShell'];
export const FILE_TOOLS: readonly string[] = ['Write', 'Edit', 'NotebookEdit'];
/** What these send later arrives like a typed message. */
export const SCHEDULING_TOOLS: readonly string[] = ['CronCreate', 'ScheduleWakeup'];
