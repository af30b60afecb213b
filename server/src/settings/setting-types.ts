import type { ValueType } from './value-types';

/** The keys whose wrong value makes Claude Code 2.1.358 drop the whole settings file. */
export const SETTING_TYPES: Readonly<Record<string, ValueType>> = {
  permissions: 'object',
  cleanupPeriodDays: 'positive',
  disableAllHooks: 'boolean',
};

export const PERMISSION_TYPES: Readonly<Record<string, ValueType>> = {
  allow: 'list',
  ask: 'list',
  deny: 'list',
  defaultMode: ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'],
};
