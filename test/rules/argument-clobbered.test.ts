import { expect, it } from 'vitest';
import { applyEdits } from '../../server/src/text/edits';
import { fence } from '../skill/body/read';
import { open } from '../support/check';

const findingsOf = (body: string, hint = 'argument-hint: <a> <b>\n') =>
  open({ '.claude/skills/a/SKILL.md': `---\ndescription: A\n${hint}---\n${body}` })
    .findings()
    .filter(({ rule }) => rule === 'argument-clobbered');

it.each([
  "Run `awk 'NR>1 {print $1}' a`.",
  fence("awk -v x=1 '{print $1}'"),
  fence("awk -F ',' '$1 == 2'"),
  fence("awk '\n  {print $1}\n'"),
  fence("perl -pe 's/(a)/$1/'"),
  fence("sh -c 'echo $1'"),
  fence('say() {\n  echo "$1"\n}'),
  fence('#!/bin/sh\necho "$1"'),
  fence('select * from t where id = $1;', 'sql'),
])('flags %j', (body) => expect(findingsOf(body)).toMatchObject([{ severity: 'warning' }]));

it.each([
  'Deploy $0 to $1.',
  fence('kubectl get pods -n "$1"'),
  fence('say() { echo hi; }\nls $1'),
  fence("ps | awk '{print $1, $2}' | grep $1"),
  fence("awk -F: '{print $1}'"),
  fence('say() { echo \\$1 ${1} $1.00 US$1; }'),
])('spares %j', (body) => expect(findingsOf(body)).toEqual([]));

it('is information where the skill says nothing of arguments', () => {
  expect(findingsOf(fence("awk '$1 > 2'"), '')).toMatchObject([{ severity: 'information' }]);
});

it('escapes a whole block at once', () => {
  const [finding, ...others] = findingsOf(fence("awk '$1 > $2' $0"));
  expect(others).toEqual([]);
  expect(applyEdits(finding!.file, finding!.mends![0]!.edits)).toContain("awk '\\$1 > \\$2' $0");
});
