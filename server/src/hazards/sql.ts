import { hazardById } from './catalogue';
import type { Danger } from './danger';
import { sqlHazardIds } from './sql-statements';

/** Why bare SQL is destructive. A gate on its target holds the statement in every client that the catalogue knows. */
export function sqlDanger(text: string): Danger | undefined {
  const [id] = sqlHazardIds(text);
  const hazard = id === undefined ? undefined : hazardById(id);
  return hazard && { kind: hazard.kind, label: hazard.label, loses: hazard.loses, target: { hazard: hazard.id } };
}
