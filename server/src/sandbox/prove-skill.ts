import { callsToProve } from '../coverage/calls-to-prove';
import type { SkillAudit } from '../features/audit';
import { proofPreview } from '../features/proof';
import { notASkill, type Service } from '../service/service';
import { prove } from './prove';

export type Proving = 'no-hooks' | 'declined' | SkillAudit;

/** Runs the hooks that a skill's commands would start, once `confirm` has shown them to the user. */
export async function proveSkill(
  service: Service,
  path: string,
  confirm: (preview: string) => Promise<boolean>,
): Promise<Proving> {
  const audited = (): Promise<SkillAudit | undefined> => service.settled(() => service.audit(path));
  await audited();
  const found = service.skillAt(path);
  if (!found) throw notASkill(path, service.files.saved().workspace);
  const calls = callsToProve(found.skill, found.project);
  if (!calls.length) return 'no-hooks';
  if (!(await confirm(proofPreview(calls)))) return 'declined';
  for (const call of calls) await prove(call, found.project.hookRuns.simulated(call)?.filesRead);
  service.files.refresh();
  return (await audited()) ?? 'no-hooks';
}
