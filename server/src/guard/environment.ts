/** From the environment, because loading `node:os` costs more than the rest of the guard's imports. */
export function homeFolder(): string {
  const home = process.platform === 'win32' ? process.env.USERPROFILE : process.env.HOME;
  if (!home) throw new Error('the home folder is not set');
  return home;
}

export const configFolder = (): string => process.env.CLAUDE_CONFIG_DIR || `${homeFolder()}/.claude`;
