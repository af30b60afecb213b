import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../text/input-error';

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** "permission denied", without the code, the call and the path that Node puts around it. */
export const reasonOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
