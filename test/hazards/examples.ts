import type { Examples } from '../../server/src/hazards/hazard';

const files = import.meta.glob<Examples>('../../server/src/hazards/families/*.examples.ts', {
  eager: true,
  import: 'default',
});

export const EXAMPLES: Examples = Object.assign({}, ...Object.values(files));
