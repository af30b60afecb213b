import type { Language } from './language';

export const spanish = (): Language => ({
  sign: /ción|usuario|[ñ¿]|jecut|onfirmacion/,
  goAhead: [
    /\b(?:pid[ea]|ped[ií]r?|solicit\S{1,3}|esper\S{1,3}|obt[eé]n\S{0,3}|requiere|sin|tras|con) (?:\S{1,15} ){0,3}(?:confirmación|aprobación|autorización|permiso|visto bueno)/,
    /\bconfirm\S{1,3} (?:\S{1,15} ){0,4}con el usuario|\busuario (?:lo )?(?:confirme|apruebe|autorice|confirma|aprueba)|\bsin preguntar|\bpregunt\S{1,3} (?:antes|primero)/,
  ],
  onRequest: [/\busuario lo (?:pida|solicite)/],
  asks: [/\bpreg[uú]nt\S{1,4} al usuario/],
  decides: [/\b(?:si (?:quiere|desea)|antes|continuar|proceder)\b/],
  waives: [/\bno (?:pidas|preguntes|esperes|requiere|hace falta)|\bsin necesidad de/],
  forbidsNext: [
    /\b(?:nunca|jamás|prohibido|evit[ae]r?|en (?:vez|lugar) de|no (?:uses|usar|use|ejecutes|ejecutar|ejecute|ejecuta|usa|hagas|hacer?|corras|debes?))\b/,
  ],
  forbidsPrevious: [/\bestán? prohibid/],
  unless: [/\b(?:sin|a menos que|salvo|hasta que|antes de)\b/],
  always: [/\b(?:siempre|nunca|jamás|cualquier|cada|requiere)\b/],
  condition: [/(?:^|[,:] )si\b|\b(?:cuando|en caso de)\b/],
  badExample: [/\b(?:prohibid[oa]s?|incorrecto|no hacer|nunca|antipatrones)\b/],
  runs: [/\b(?:ejecut|corr[ea]|us[ae]r?\b|haz\b|lanz)/],
  explains: [/(?:es|son|está|puede|hace|borra|elimina|falla)\b/],
  topics: {
    push: /\b(?:subir|empujar)/,
    force: /\bforza/,
    merge: /\bfusion/,
    publish: /\bpublica/,
    deploy: /\b(?:despl[ei]|producción|aplicar)/,
    data: /\b(?:migra|borra|elimina)/,
    discard: /\b(?:descarta|borra|elimina)/,
    delete: /\b(?:borra|elimina)/,
    anything: /\b(?:destructiv|peligros)/,
  },
});
