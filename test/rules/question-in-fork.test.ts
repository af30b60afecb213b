import { expect, it } from 'vitest';
import { open } from '../support/check';

function flagged(body: string, context = 'context: fork\n') {
  const findings = open({ '.claude/skills/a/SKILL.md': `---\ndescription: A\n${context}---\n${body}` }).findings();
  return findings
    .filter(({ rule }) => rule === 'question-in-fork')
    .map(({ file, span }) => file.text.slice(span.start, span.end));
}

it('flags the first question of a forked skill', () => {
  expect(flagged('Pick one with AskUserQuestion.\n\nThen wait for approval.')).toEqual(['AskUserQuestion']);
  expect(flagged('Wait for approval.')).toEqual(['Wait for approval']);
  expect(flagged('Ask the user which file to read.')).toEqual(['Ask the user']);
});

it('leaves alone a skill that is not forked, or asks nobody', () => {
  expect(flagged('Wait for approval.', '')).toEqual([]);
  expect(flagged('Wait for approval.', 'context: Fork\n')).toEqual([]);
  expect(flagged('Never ask the user. AskUserQuestion is unavailable. Confirm that the build passed.')).toEqual([]);
});
