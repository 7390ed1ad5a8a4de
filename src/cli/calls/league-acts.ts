import type { Command } from 'commander';
import type { Book } from '../../book/book.js';
import type { Acting, LeagueOutcome } from '../../services/leagues/service.js';
import type { LeagueCommand } from '../../domain/league/commands.js';
import { parsePairs } from '../../files/sheets/options.js';
import { drawOutcome } from '../drawing/league.js';
import { signed } from '../options.js';
import type { Session } from '../session.js';

export interface Rehearsed {
  readonly dryRun?: boolean;
  /** Each is ID=VALUE. */
  readonly answer?: readonly string[];
}

/** Declares a call that writes to a league, and so can be rehearsed. */
export function act(league: Command, name: string, description: string): Command {
  return league
    .command(name)
    .description(description)
    .argument('<league>')
    .option('--dry-run', 'show what would change, and store nothing');
}

/** Does an act, and tells what it changed. */
export async function tell(
  session: Session,
  { dryRun, answer }: Rehearsed,
  perform: (leagues: Book['leagues'], options: Pick<Acting, 'dryRun' | 'answers'>) => Promise<LeagueOutcome>,
): Promise<void> {
  const outcome = await perform((await session.book()).leagues, {
    dryRun,
    ...(answer && { answers: parsePairs(answer) }),
  });
  await session.show(outcome, (shown, style) => [
    ...(shown.recorded.length > 0 ? shown.recorded : ['There is nothing new to record.']),
    ...drawOutcome(shown, style),
    ...(dryRun ? ['This was a dry run: nothing was stored.'] : []),
  ]);
}

export function send(
  session: Session,
  name: string,
  { dryRun, answer, ...command }: LeagueCommand & Rehearsed,
): Promise<void> {
  return tell(session, { dryRun, answer }, (leagues, options) => leagues.send(name, command, options));
}

/** Adds `--by` and `--reason`, which only some uses of the call need. */
export function perhapsSigned(call: Command): Command {
  for (const option of signed(call).options) option.makeOptionMandatory(false);
  return call;
}
