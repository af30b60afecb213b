import { layOut, race, ratioRow, SKILLGATE, skillPath, timed } from './project.mjs';
import { generatedSkill, generatedSkills } from './skills.mjs';

const TEAM_SIZE = 35;
const CHECK = [...SKILLGATE, 'check', '.claude/skills', '--format', 'json'];

/** A skill with a bad name and no description, which every checker must report. */
const CANARY = { [skillPath('zz-canary')]: '---\nname: Zz Canary\n---\n\nDo nothing.\n' };
const prints = /zz-canary/;

export async function checkRows(skills, peers) {
  const step = Math.ceil(skills.length / TEAM_SIZE);
  const team = skills.filter((_, index) => index % step === 0);
  return [...(await againstPeers(team, peers, 1.5)), ...(step > 1 ? await againstPeers(skills, peers, 2.5) : [])];
}

async function againstPeers(skills, { offline, lint, claude }, bar) {
  const project = layOut(skills, CANARY);
  const contender = (command) => () => timed(project, { command: [...offline, ...command], prints });
  async function row(peer, command, rounds, peerBar) {
    const name = `check, ${skills.length} skills, to ${peer}`;
    if (!command) return { name, note: 'left out: `unshare` cannot close the network here' };
    try {
      contender(command)();
    } catch {
      // claude-code-lint gives up on all skills if one has invalid YAML.
      return { name, note: 'left out: it did not report a planted fault in these skills' };
    }
    return ratioRow(name, ...(await race(rounds, [CHECK, command].map(contender))), peerBar);
  }
  return [
    await row('claude plugin validate', claude && [...claude, 'plugin', 'validate', '--json', '.claude'], 7, bar),
    await row('claude-code-lint', [...lint, 'check-all', '--format', 'json', '--no-cache'], 3),
  ];
}

export async function scalingRows() {
  const tenfold = async (name, small, large) => {
    const projects = [large, small].map((skills) => layOut(skills, CANARY));
    const contenders = projects.map((project) => () => timed(project, { command: CHECK, prints }));
    return ratioRow(name, ...(await race(3, contenders)), 12);
  };
  return [
    await tenfold('check, 1,000 skills to 100', generatedSkills(100), generatedSkills(1000)),
    await tenfold(
      'check, a skill of 900 kB to one of 90 kB',
      [generatedSkill(1, 90_000)],
      [generatedSkill(1, 900_000)],
    ),
  ];
}
