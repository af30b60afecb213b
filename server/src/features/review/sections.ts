import { counted } from '../../text/wording';
import type { Review } from './review';

/** In the order shown. One without `none` is left out when it is empty. */
export const SECTIONS = [
  {
    name: 'grants',
    title: 'What it pre-approves',
    about:
      '`allowed-tools` skips the prompt for these calls, even in a folder that you have not trusted. It restricts nothing.',
    none: 'Nothing.',
  },
  {
    name: 'loadTime',
    title: 'What runs at load',
    about: 'These run before the model reads a word, and no PreToolUse hook sees them.',
    none: 'Nothing.',
  },
  {
    name: 'scripts',
    title: 'What its scripts do',
    about: 'Shell is parsed. In Python and JavaScript only the obvious calls are found.',
    none: 'Nothing was found.',
  },
  {
    name: 'hooks',
    title: 'Which hooks it registers',
    about: "Hooks run without a prompt. A skill's hooks start when it is invoked, and last for the whole conversation.",
    none: 'None.',
  },
  {
    name: 'commands',
    title: 'Destructive commands in its text',
    about: 'The skill tells the agent to run these.',
    none: undefined,
  },
  {
    name: 'overrides',
    title: 'What it tells Skillgate',
    about: 'This review did not obey these. `check` and `audit` do.',
    none: undefined,
  },
] as const;

export type SectionName = (typeof SECTIONS)[number]['name'];

export const UNREAD_TITLE = 'Not read';

export const reviewSummary = ({ skills, scripts, unread }: Review): string =>
  `${counted(skills.length, 'skill')} and ${counted(scripts.length, 'script')}. Nothing was run.${unread.length ? ` Not read: ${counted(unread.length, 'file')}.` : ''}`;
