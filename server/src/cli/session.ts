import { diskHost } from '../disk/host';
import { absolutePath } from '../disk/machine';
import { createService, type Service } from '../service/service';
import { lazy } from '../text/memo';
import { relative } from '../workspace/paths';

/** Runs `work` with a service over the real files. */
export async function withService<Result>(
  flags: { readonly 'no-user-settings'?: boolean },
  work: (service: Service) => Result | Promise<Result>,
): Promise<Result> {
  const host = diskHost(__dirname, !flags['no-user-settings']);
  try {
    return await work(createService(host));
  } finally {
    host.dispose();
  }
}

/** The PATH arguments, by default the current folder. */
export const targetsOf = (positionals: readonly string[]): string[] =>
  (positionals.length ? positionals : ['.']).map(absolutePath);

const currentFolder = lazy(() => absolutePath('.'));

/** A path as all output shows it. */
export const shownPath = (path: string): string => relative(currentFolder(), path);
