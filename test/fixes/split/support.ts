import type { Files } from '../../support/memory-workspace';
import { applied, skill } from '../gates/support';

export const DEPLOY = '.claude/skills/deploy/SKILL.md';
export const PREPARE = '.claude/skills/deploy-prepare/SKILL.md';
export const EXECUTE = '.claude/skills/deploy-execute/SKILL.md';

export const fence = (...lines: string[]) => ['```bash', ...lines, '```'].join('\n');

export const skillOf = (blocks: string[], fields = '') => skill(blocks.join('\n\n'), fields);

export const STEPS = [
  '## 1. Preview',
  fence('kubectl diff -f k8s/'),
  '## 2. Confirm',
  'Confirm with the user before proceeding.',
  '## 3. Deploy',
  fence('kubectl apply -f k8s/'),
];

export function splitOf(text: string, others: Files = {}) {
  const { files, notice, gates } = applied({ [DEPLOY]: text, ...others }, DEPLOY, 'split');
  return {
    prepare: files[PREPARE],
    execute: files[EXECUTE],
    forwarder: files[DEPLOY],
    gates: gates().gates,
    files,
    notice,
  };
}

export const handoverLine = (prepare: string) => /^\/deploy-execute.*/m.exec(prepare)?.[0];
