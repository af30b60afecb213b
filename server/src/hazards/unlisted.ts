import type { Invocation } from '../shell/invocation';
import { listingOf } from './catalogue';
import type { Danger, HazardKind } from './danger';
import { LOSSES } from './names';
import { exemptionsFor, matchPattern } from './pattern';
import { runsNoArgument } from './read-only';
import { runnerOf } from './tasks';

const KINDS = new Map<string, HazardKind>([
  ['delete', 'data'],
  ['migrate', 'data'],
  ['destroy', 'deploy'],
  ['deploy', 'deploy'],
  ['rollback', 'deploy'],
  ['publish', 'publish'],
]);

/** A program's name, up to two subcommands and a verb, followed on the line by a flag that skips a prompt. */
const UNLISTED =
  /^((?:[a-z][\w-]* ){1,3}?)(delete|destroy|deploy|rollback|publish)(?:-[a-z-]+)? (?:.* )?--(?:force|yes|confirm|prod)(?: |$)/;

/** A project's own program that migrates its database: `go run ./cmd/app migrate up`. */
const OWN_MIGRATOR = /^((?:[a-z.][\w./-]* ){1,3})(migrate) (?:up|down)(?: |$)/;

/** A program outside the catalogue that has a destructive verb and is told not to ask: `acme users delete --force`. */
export function unlistedDanger(invocation: Invocation): Danger | undefined {
  const { program, args } = invocation;
  if (listingOf(program) || runnerOf(program) || runsNoArgument(program)) return undefined;
  const words = [program, ...args.map(({ value }) => value)].map((word) => (/\s/.test(word) ? '…' : word));
  const line = words.join(' ');
  const [, before = '', verb = ''] = UNLISTED.exec(line) ?? OWN_MIGRATOR.exec(line) ?? [];
  const kind = KINDS.get(verb);
  const command = words.slice(0, before.split(' ').length + Number(verb === 'migrate')).join(' ');
  const target = { command, except: exemptionsFor(invocation) };
  return kind && matchPattern(target, invocation) === 'yes'
    ? { kind, label: command, loses: LOSSES[kind], target }
    : undefined;
}
