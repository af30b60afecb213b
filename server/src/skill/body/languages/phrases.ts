import { lazy, memoized, remembered } from '../../../text/memo';
import type { SourceFile } from '../../../text/source-file';
import { chinese } from './chinese';
import { english } from './english';
import { french } from './french';
import { german } from './german';
import { japanese } from './japanese';
import { korean } from './korean';
import type { Language, Topic } from './language';
import { portuguese } from './portuguese';
import { russian } from './russian';
import { spanish } from './spanish';

type Role = Exclude<keyof Language, 'sign' | 'topics'>;

/** The wordings of all the languages that one file uses. Each pattern is compiled on first use. */
export interface Phrases {
  readonly isOnlyEnglish: boolean;
  has(role: Role, text: string): boolean;
  starts(role: Role, text: string): boolean;
  all(role: Role, text: string): RegExpExecArray[];
  isAbout(topic: Topic, text: string): boolean;
}

const LANGUAGES = lazy(() =>
  [english, chinese, japanese, korean, spanish, portuguese, french, german, russian].map((language) => language()),
);
const byLanguages = new Map<string, Phrases>();

export const phrasesOf = memoized((file: SourceFile): Phrases => {
  const isUsed = LANGUAGES().map(({ sign }) => sign.test(file.text));
  return remembered(byLanguages, isUsed.join(), () => combine(LANGUAGES().filter((_, index) => isUsed[index])));
});

function combine(languages: readonly Language[]): Phrases {
  const compiled = new Map<string, RegExp>();
  const pattern = (name: string, flags: string, pick: (language: Language) => RegExp | readonly RegExp[]): RegExp =>
    remembered(compiled, `${name}/${flags}`, () => {
      const sources = languages.flatMap(pick).map(({ source }) => withOptionalAccents(source));
      return new RegExp(sources.join('|'), flags);
    });
  const forRole = (role: Role, flags: string): RegExp => pattern(role, flags, (language) => language[role]);
  return {
    isOnlyEnglish: languages.length === 1,
    has: (role, text) => text.search(forRole(role, 'gi')) >= 0,
    starts: (role, text) => text.search(forRole(role, 'yi')) === 0,
    all: (role, text) => Array.from(text.matchAll(forRole(role, 'gi'))),
    isAbout: (topic, text) => pattern(topic, 'i', ({ topics }) => topics[topic]).test(text),
  };
}

/** Many write "confirmacao" for "confirmação". Character classes are left as they are. */
const withOptionalAccents = (source: string): string =>
  source.replace(/\[[^\]]*\]|[áâãçéêíóõú]/g, (part) =>
    part.length > 1 ? part : `[${part}${part.normalize('NFD')[0]}]`,
  );
