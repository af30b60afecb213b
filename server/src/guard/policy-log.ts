import { stateFolderIn } from './layout';
import { parseRecords } from './records';

/** One skill that the policy flagged or blocked. */
export interface PolicyRecord {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly project: string;
  readonly conversation: string;
  readonly skill: string;
  readonly typed: boolean;
  readonly action: 'flag' | 'block';
  readonly rule: string;
}

export const policyLogPath = (configFolder: string): string => `${stateFolderIn(configFolder)}/policy.jsonl`;

/** Oldest first. */
export const parsePolicyLog = (text: string): PolicyRecord[] => parseRecords<PolicyRecord>(text);
