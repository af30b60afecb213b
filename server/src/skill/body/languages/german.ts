import type { Language } from './language';

export const german = (): Language => ({
  sign: /[äöüß]|[Nn]utzer|\bnicht\b/,
  goAhead: [
    /\b(?:ohne|nach|auf|um) (?:\S{1,15} ){0,3}(?:Bestätigung|Freigabe|Zustimmung|Erlaubnis|Rückfrage|Genehmigung)/,
    /\b(?:Bestätigung|Freigabe|Zustimmung|Erlaubnis) (?:\S{1,15} ){0,3}(?:einholen|abwarten|erforderlich|nötig|ein\b)|\bbestätigen lassen/,
    /\b(?:Benutzer|Nutzer|User) (?:\S{1,15} ){0,3}(?:bestätig|zustimm|zugestimmt|freigeb|freigegeben)|\b(?:vorher|zuerst|erst) (?:nach)?fragen|\bohne zu fragen/,
  ],
  onRequest: [/\bausdrücklich\S{0,2} (?:Wunsch|Anweisung|verlangt)/],
  asks: [/\bfrage? (?:\S{1,15} )?den (?:Benutzer|Nutzer|User)|\b(?:Benutzer|Nutzer|User) fragen/],
  decides: [/\b(?:ob|bevor|vorher|zuerst|fortfahren)\b/],
  waives: [/\bkeine (?:Bestätigung|Rückfrage|Freigabe)|\bnicht (?:nach)?fragen/],
  forbidsNext: [/\b(?:niemals|nie|nicht|kein(?:e|en)?|verboten|vermeide|(?:an)?statt)\b/],
  forbidsPrevious: [/\b(?:verboten|niemals|vermeiden|nicht (?:verwenden|ausführen|nutzen|benutzen|erlaubt|aus))\b/],
  unless: [/\b(?:ohne|außer|bevor|es sei denn)\b/],
  always: [/\b(?:immer|niemals|nie|jede[mnrs]?|stets|nur)\b/],
  condition: [/\b(?:wenn|falls|sonst|bei Fehler)/],
  badExample: [/\b(?:verboten\S{0,2}|falsch|niemals|nicht tun)\b/],
  runs: [/\b(?:führe|ausführen|nutze|verwende|starte|dann)\b/],
  explains: [/(?:ist|sind|wird|kann|löscht|überschreibt|schlägt)\b/],
  topics: {
    push: /\bgepusht/,
    force: /\berzw[iu]ng/,
    merge: /\bzusammenführ/,
    publish: /\bveröffentlich/,
    deploy: /\b(?:ausroll|bereitstell|Produktion)/,
    data: /lösch|\bDatenbank/,
    discard: /lösch|\b(?:verwerf|zurücksetz)/,
    delete: /lösch|\bentfern/,
    anything: /\b(?:destruktiv|gefährlich|unumkehrbar)/,
  },
});
