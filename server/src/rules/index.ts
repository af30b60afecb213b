import type { Rule } from './rule';
import { outdatedGuard } from './outdated-guard';

export const RULES: readonly Rule[] = [outdatedGuard];
