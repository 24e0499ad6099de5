import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export const LISTS_FOLDER = 'lists';

/** `PHISHSIEVE_HOME`, or else the platform's folder for an application's data. */
export function defaultHome(env: NodeJS.ProcessEnv = process.env, platform: string = process.platform): string {
  if (env.PHISHSIEVE_HOME) return env.PHISHSIEVE_HOME;
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'phishsieve');
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'phishsieve');
  const data = env.XDG_DATA_HOME ?? '';
  return join(isAbsolute(data) ? data : join(homedir(), '.local', 'share'), 'phishsieve');
}
