import type { Language } from './language';

export const portuguese = (): Language => ({
  sign: /ção|[Nn][ãa]o |usuário|utilizador|onfirmacao/,
  goAhead: [
    /\b(?:peça|pedir|solicit\S{1,2}|aguard\S{1,2}|esper\S{1,2}|obt\S{2,4}|requer|exige|sem|após|com) (?:\S{1,15} ){0,3}(?:confirmação|aprovação|autorização|permissão)/,
    /\bconfirm\S{1,2} (?:\S{1,15} ){0,4}com o (?:usuário|utilizador)|\b(?:usuário|utilizador) (?:confirm|aprov|autoriz)\S{0,2}|\bsem perguntar|\bpergunt\S{1,2} (?:antes|primeiro)/,
  ],
  onRequest: [/\b(?:usuário|utilizador) (?:pedir|solicitar)/],
  asks: [/\bpergunt\S{1,2} ao (?:usuário|utilizador)/],
  decides: [/\b(?:se (?:ele )?(?:quer|deseja|pode)|antes|continuar|prosseguir)\b/],
  waives: [/\bnão (?:peça|pergunte|aguarde|precisa|requer)|\bsem necessidade de/],
  forbidsNext: [
    /\b(?:nunca|jamais|proibido|evit[ea]r?|em vez de|não (?:use|usar|execute|executar|usa|executa|roda|rode|faça|faz|deve))/,
  ],
  forbidsPrevious: [/(?:é|são) proibid/],
  unless: [/\b(?:sem|a menos que|exceto|antes de)\b/],
  always: [/\b(?:sempre|nunca|jamais|qualquer|cada|requer|exige)\b/],
  condition: [/(?:^|[,:] )se\b|\b(?:quando|caso)\b/],
  badExample: [/\b(?:proibid[oa]s?|errado|incorreto|não fazer|nunca)\b/],
  runs: [/\b(?:execut|rod[ea]|us[ea]r?\b|faça)/],
  explains: [/é |(?:são|está|pode|faz|apaga|falha)\b/],
  topics: {
    push: /\b(?:enviar|subir)/,
    force: /\bforça/,
    merge: /\bmescla/,
    publish: /\bpublica/,
    deploy: /\b(?:implanta|produção|aplicar)/,
    data: /\b(?:migra|apaga|exclui)/,
    discard: /\b(?:descarta|apaga|exclui)/,
    delete: /\b(?:apaga|exclui)/,
    anything: /\b(?:destrutiv|perigos|irreversíve)/,
  },
});
