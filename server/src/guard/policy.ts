/** Which skills may run. `skillgate.json` states it, and `gates.json` carries a copy for the guard. */
export interface Policy {
  readonly rules: readonly PolicyRule[];
  /** Adds rules that flag `*deploy*` and `*shell*`. */
  readonly baseline: boolean;
  readonly disableSkillTool: boolean;
}

export interface PolicyRule {
  readonly name: string;
  readonly type: 'skill_deny' | 'skill_allow';
  readonly pattern: string;
  readonly action: 'flag' | 'block';
  /** The lowest number is tried first. */
  readonly priority: number;
}
