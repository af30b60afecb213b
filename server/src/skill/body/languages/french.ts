import type { Language } from './language';

export const french = (): Language => ({
  sign: /utilisateur|[èêù]|[Ee]xécut|[Dd]éplo|jamais/,
  goAhead: [
    /\b(?:demand\S{1,2}|attend\S{0,2}|obt\S{3,5}|exige|nécessite|sans|après) (?:\S{1,15} ){0,3}(?:l'|d')?(?:confirmation|approbation|accord|autorisation|feu vert|validation (?:explicite|de l'utilisateur))/,
    /\b(?:confirm|valid)\S{1,2} (?:\S{1,15} ){0,4}(?:avec|auprès de) l'utilisateur|\butilisateur (?:a )?(?:confirm|approuv|valid)[eé]|\bsans demander/,
  ],
  onRequest: [/\bdemande explicite|\butilisateur le demande/],
  asks: [/\bdemand\S{1,2} à l'utilisateur/],
  decides: [/\b(?:s'il (?:veut|souhaite|faut)|avant|continuer|confirmer)\b/],
  waives: [/\bne (?:pas demander|demandez? pas)|\b(?:inutile|pas besoin) de/],
  forbidsNext: [/\b(?:jamais|interdit|ne pas|au lieu de|plutôt que|(?:ne |n')\S{2,15} pas)\b|évite[rz]?\b/],
  forbidsPrevious: [/\b(?:est|sont) interdit/],
  unless: [/\b(?:sans|sauf|avant)\b|à moins/],
  always: [/\b(?:toujours|jamais|toute?|chaque|obligatoire)\b/],
  condition: [/(?:^|[,:] )si\b|\b(?:lorsque|quand|en cas d)/],
  badExample: [/\b(?:interdit\S{0,5}|mauvais|ne pas faire|jamais)\b|à éviter/],
  runs: [/\b(?:exécut|lanc[e]|utilise[rz]?\b|fai(?:s|re|tes)\b)/],
  explains: [/(?:est|sont|peut|va|fait|supprime|efface)\b/],
  topics: {
    push: /\bpouss/,
    force: /\bforc[ée]/,
    merge: /\bfusion/,
    publish: /\bpubli[ec]/,
    deploy: /\b(?:déplo|appliqu)/,
    data: /\b(?:supprim|suppression|effac)/,
    discard: /\b(?:abandonn|supprim|suppression)/,
    delete: /\b(?:supprim|suppression|effac)/,
    anything: /\b(?:destructi|destructr|dangereu|irréversible)/,
  },
});
