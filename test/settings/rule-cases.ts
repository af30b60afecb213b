// What Claude Code 2.1.358 does with each command. The runtime suite plays these again.
export interface RuleCase {
  rule: string;
  stops?: string[];
  misses?: string[];
}

const APPLY = 'kubectl apply -f k8s/';
const wrapped = (...wrappers: string[]) => wrappers.map((wrapper) => `${wrapper} ${APPLY}`);

export const RULE_CASES: RuleCase[] = [
  {
    rule: 'Bash(kubectl apply *)',
    stops: [
      ...wrapped(
        'time',
        'nice -n 5',
        'stdbuf -oL',
        'setsid',
        'env -u X',
        'timeout -k 1 5',
        'command -p',
        '!',
        'A=$(pwd)',
      ),
      `${APPLY} > out.log 2>&1`,
      `echo \`${APPLY}\``,
      `X=$(${APPLY})`,
      `cat <(${APPLY})`,
      `case a in a) ${APPLY};; esac`,
      `# note\n${APPLY}`,
      `cat <<EOF\n$(${APPLY})\nEOF`,
      'V=apply; kubectl $V -f x',
      'export KC=kubectl; $KC apply -f x',
      'kubectl "apply" -f "$DIR"',
      '../bin/kubectl apply -f "$DIR"',
      'echo a | xargs -I{} kubectl apply -f {}',
    ],
    misses: [
      ...wrapped('timeout $T', 'command -v'),
      'KC="kubectl apply"; $KC -f x',
      `bash <<EOF\n${APPLY}\nEOF`,
      `trap '${APPLY}' EXIT`,
    ],
  },
  {
    rule: `Bash(${APPLY})`,
    stops: [`${APPLY} 2>&1`, `${APPLY} | cat`, "kubectl apply -f 'k8s/'"],
    misses: [`${APPLY} -l a`],
  },
  {
    rule: 'Bash(helm upgrade "my app" *)',
    stops: ['true; helm upgrade "my app" x'],
    misses: ["helm upgrade 'my app' x"],
  },
  { rule: 'Bash(psql -c DROP *)', stops: ['psql -c "DROP TABLE x"', 'true; psql -c "DROP TABLE $X"'] },
  { rule: 'Bash(gh  release *)', stops: ['gh release create'] },
  { rule: 'Bash(aws * > *)', misses: ['aws s3 ls > x'] },
  { rule: 'Bash(B=1 gcloud *)', stops: ['true; B=1 gcloud x'], misses: ['gcloud x'] },
  { rule: 'Bash(../bin/pulumi *)', stops: ['../bin/pulumi up'], misses: ['pulumi up'] },
  { rule: 'Bash(*kubectl*apply*)', misses: ['echo kubectl; echo apply', '# kubectl apply\ntrue'] },
  { rule: 'Bash(*DROP TABLE*)', stops: ['echo "DROP TABLE x" | psql'], misses: ["psql <<'EOF'\nDROP TABLE x;\nEOF"] },
  { rule: 'Bash(helm * | cat)', stops: ['helm x | cat'], misses: ['true; helm x | cat'] },
  { rule: 'Bash(kubectl apply*:*)', misses: [APPLY] },
  { rule: 'Bash()', misses: [APPLY] },
];

export const CONDITION_CASES: RuleCase[] = [
  {
    rule: 'Bash(kubectl apply *)',
    stops: wrapped('nice', 'echo a | xargs'),
    misses: [`../bin/${APPLY}`, `eval "${APPLY}"`],
  },
  {
    rule: 'Bash(git push *)',
    stops: ['helm x "$X"', 'helm x "a$(pwd)"', 'helm x <<EOF\na\nEOF'],
    misses: ['X=1; helm $X', 'for a in b; do helm x; done', 'helm x *.y', "helm x <<'EOF'\na\nEOF", 'helm x $HOME'],
  },
];
