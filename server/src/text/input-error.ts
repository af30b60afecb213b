/** A fault in what the user gave, or a refusal. Hosts show the message as it is, so it names the cause. */
export class InputError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
