import { InputError } from '../../text/input-error';

/** For a skill that the hook can still protect. */
export const refusal = (reason: string): InputError =>
  new InputError(`This skill cannot be split. ${reason} A hook gates it as it stands (\`--action hook\`).`);
