import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

/** The text of each SKILL.md under a folder. */
export function skillsUnder(folder) {
  const root = resolve(process.env.INIT_CWD ?? '.', folder);
  const paths = readdirSync(root, { recursive: true }).filter((path) => basename(path) === 'SKILL.md');
  if (!paths.length) throw new Error(`There is no SKILL.md under ${root}.`);
  return paths.sort().map((path) => readFileSync(join(root, path), 'utf8'));
}

/** Most have a few kB, one in ten has 15 kB, and one has 110 kB. One in five, those long ones among them, is risky. */
export function generatedSkills(count) {
  const sizeOf = (index) => (index === 1 ? 110_000 : index % 10 === 3 ? 15_000 : 2000 + ((index * 3571) % 9000));
  return Array.from({ length: count }, (_, index) => generatedSkill(index, sizeOf(index)));
}

/** No two steps have the same text, so no cache can answer for one with another. */
export function generatedSkill(index, characters) {
  let text = `---
name: service-${index}
description: Looks after service ${index}. Use when the user asks for its state or for a change to it.
allowed-tools: Read Grep Bash(git status *)
---

# Service ${index}
`;
  const isRisky = [1, 3].includes(index % 10);
  for (let step = 1; text.length < characters; step++) {
    const name = `part-${index}-${step}`;
    const body = isRisky && step % 4 === 0 ? riskyStep : HARMLESS_STEPS[(index + step) % HARMLESS_STEPS.length];
    text += `\n## Step ${step}: ${name}\n\n${body(name, step + index)}\n`;
  }
  return text;
}

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;

const HARMLESS_STEPS = [
  (name) => `Read the notes on ${name} before you change anything — they say who depends on it, and why.
Where the notes and the code disagree, trust the code and mention the difference in your summary.

- Find the files that define \`${name}\`, and list their callers.
- Look at \`git log --oneline -- src/${name}\` for recent changes.
  - A revert is worth a closer look.
- Leave the working tree as you found it.`,
  (name) => `Collect the state of ${name}, and keep the output for the report.

${fence(
  'bash',
  `REPORT=$(mktemp)
for zone in east west; do
  kubectl get pods -n "$zone" -l app=${name} | grep -v Running >> "$REPORT"
done
[ -s "$REPORT" ] && cat "$REPORT" || echo "${name} is healthy"`,
)}`,
  (name) => `Compare what you found with the usual causes.

| Symptom | Likely cause | Next step |
| --- | --- | --- |
| ${name} restarts | Too little memory | Read the limits in the chart |
| Slow answers | A cold cache | Wait five minutes, and measure again |
| No logs | The wrong namespace | Check \`kubectl config current-context\` |`,
  (name) => `Write the result in this form, with one entry for each problem in ${name}. Keep each entry short
enough to read at a glance, and put the gravest first.

${fence('json', `{ "part": "${name}", "problems": [{ "where": "file and line", "what": "one sentence" }] }`)}

> If nothing is wrong, say so in one line. Do not pad the report.`,
];

/** A destructive command, and one that is only mentioned. */
function riskyStep(name, turn) {
  const commands = [
    `kubectl apply -f k8s/${name}.yaml`,
    `git push origin ${name}`,
    `terraform destroy -target=${name}`,
  ];
  const checkpoint = turn % 3 ? 'Show the plan, and wait for the user to confirm.' : 'Go on once the tests pass.';
  return `Never run \`git reset --hard\` here. ${checkpoint}\n\n${fence('bash', `cd "services/${name}"\n${commands[turn % 5] ?? `helm uninstall ${name}`}`)}`;
}
