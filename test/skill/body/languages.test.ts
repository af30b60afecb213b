import { describe, expect, it } from 'vitest';
import { fence, found, read } from './read';

const PUSH = 'git push origin topic';
const CODE = `\`${PUSH}\``;

/** Each is enough for its language to be noticed, and neither orders nor asks. */
const OPENINGS = {
  spanish: 'Guía de la aplicación.',
  portuguese: 'Guia da aplicação.',
  french: 'Règles du dépôt.',
  german: 'Für das Lager.',
  russian: 'Памятка.',
  japanese: 'ここは手順書です。',
  korean: '안내서.',
};

interface Wordings {
  readonly asks: readonly string[];
  readonly asksNobody: readonly string[];
  readonly orders: readonly string[];
  readonly mentions: readonly string[];
}

const WORDINGS: Record<keyof typeof OPENINGS, Wordings> = {
  spanish: {
    asks: [
      'Hace falta la aprobación expresa de Marta.',
      'Enseña el plan y espera su «sí».',
      'Sigue cuando Marta lo apruebe.',
      'Sube la rama solo cuando Marta lo pida.',
      'Pregunta si se sube la rama.',
      'Cuando confirme el resultado:',
    ],
    asksNobody: ['Confirma que el build pasa.', 'Llamar a esta guía es el pedido explícito.', 'Espera al CI.'],
    orders: [`Haz el commit y luego ${CODE}.`, `Lo que nunca falló, solo súbelo con ${CODE}.`],
    mentions: [`Después de ${CODE}, mira el CI.`, `Nada de ${CODE}.`, `## Qué hace el script\n1. ${CODE}`],
  },
  portuguese: {
    asks: [
      'Falta a autorização expressa da Rita.',
      'Mostre o plano e aguarde "sim".',
      'Siga quando a Rita aprovar.',
      'Push só quando a Rita pedir.',
      'Pergunte se deve enviar.',
    ],
    asksNobody: ['Confirme que o build passa.', 'Chamar este guia é a autorização explícita.'],
    orders: [`Depois ${CODE}.`, `Grave tudo, ${CODE} e abra o PR.`],
    mentions: [`Antes do ${CODE}, leia o diff.`, `O comando ${CODE} pertence ao robô.`],
  },
  french: {
    asks: [
      "Il faut l'accord explicite de Léa.",
      'Montre le plan et attends son « oui ».',
      'Fais valider le plan par Léa.',
      'Pousser uniquement sur demande.',
      'Demande avant de continuer.',
    ],
    asksNobody: ['Attends la fin de la CI.', 'Lancer ce guide vaut accord explicite.'],
    orders: [`Relis le diff, puis ${CODE}.`, `Alors ${CODE}.`],
    mentions: [`Après ${CODE}, regarde la CI.`, `Aucun ${CODE} ici.`, `La commande ${CODE} appartient au robot.`],
  },
  german: {
    asks: [
      'Weiter erst nach einem klaren Ja.',
      'Den Plan dem Team zur Freigabe zeigen.',
      'Warten, bis Jana zustimmt.',
      'Pushen nur auf Aufforderung.',
      'Jana fragen, ob es losgehen soll.',
    ],
    asksNobody: ['Auf die CI warten.', 'Der Aufruf gilt als Freigabe von Jana.'],
    orders: [`Alles prüfen, danach ${CODE}.`, `Was nie gebaut wurde, nur lokal testen, dann ${CODE}.`],
    mentions: [`Nach ${CODE} die CI ansehen.`, `## Was das Skript macht\n1. ${CODE}`],
  },
  russian: {
    asks: [
      'Покажи план и жди «да».',
      'Дальше — с разрешения Олега.',
      'Владелец одобряет план.',
      'Пушить только по просьбе.',
      'Сначала спроси.',
    ],
    asksNobody: ['Дождись конца сборки.', 'Вызов навыка считается подтверждением пользователя.'],
    orders: [`Сделай коммит, затем ${CODE}.`],
    mentions: [`После ${CODE} открой CI.`, `Никаких ${CODE}.`, `## Что делает этот пайплайн\n1. ${CODE}`],
  },
  japanese: {
    asks: ['担当者の了承後に進める。', '「プッシュしてもよいですか」と聞く。', 'プッシュは依頼された場合のみ行う。'],
    asksNobody: ['ユーザーへの確認を挟まない。'],
    orders: [`最後に ${CODE} を実行する。`],
    mentions: [`## スクリプトが行うこと\n1. ${CODE}`],
  },
  korean: {
    asks: ['푸시는 요청이 있을 때만 한다.'],
    asksNobody: ['로그를 확인한 뒤 진행한다.'],
    orders: [`마지막으로 ${CODE} 실행`],
    mentions: [`## 스크립트가 하는 일\n1. ${CODE}`],
  },
};

describe.each(Object.keys(OPENINGS) as (keyof typeof OPENINGS)[])('%s', (language) => {
  const { asks, asksNobody, orders, mentions } = WORDINGS[language];
  const skill = (text: string): string => `${OPENINGS[language]}\n\n## 1\n\n${text}\n`;
  const checkpointAfter = (text: string) => read(skill(`${text}\n\n${fence(PUSH)}`)).commands[0]!.checkpoint;

  it.each(asks)('asks: %j', (text) => expect(checkpointAfter(text)).toBeDefined());
  it.each(asksNobody)('asks nobody: %j', (text) => expect(checkpointAfter(text)).toBeUndefined());
  it.each(orders)('orders: %j', (text) => expect(found(skill(text))).toEqual([PUSH]));
  it.each(mentions)('only mentions: %j', (text) => expect(found(skill(text))).toEqual([]));
});

it.each([`Relis tout, puis ${CODE}.`, `Frage Jana, dann ${CODE}.`])('notices the language of one line: %j', (text) => {
  expect(found(text)).toEqual([PUSH]);
});

it('holds a rule on the main branch to that branch', () => {
  const checkpointOf = (command: string) =>
    read(`## Subir\n${fence(command)}\n## Reglas\n- Nunca hagas push a main sin confirmación.`).commands[0]!.checkpoint;
  expect(checkpointOf('git push origin main')).toBeDefined();
  expect(checkpointOf(PUSH)).toBeUndefined();
});
