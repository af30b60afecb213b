import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import { reviewMarkdown } from '../features/review/markdown';
import { reviewFolder } from '../features/review/review';
import { InputError } from '../text/input-error';
import { dirname, relative } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

export function reviewPage(workspace: Workspace, folder: string): string {
  try {
    return reviewMarkdown(reviewFolder(workspace, folder), (path) => relative(dirname(folder), path));
  } catch (error) {
    throw error instanceof InputError ? new ResponseError(ErrorCodes.InvalidParams, error.message) : error;
  }
}
