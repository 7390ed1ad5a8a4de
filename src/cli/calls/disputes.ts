import { Argument, type Command } from 'commander';
import type { Signed } from '../../domain/bowling/commands.js';
import { outcomes, type Outcome } from '../../domain/disputes.js';
import type { AwardMatch } from '../../domain/tetris/commands.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { examples, number } from '../options.js';
import type { Session } from '../session.js';
import { tell } from './league-acts.js';
import { sendAndShow } from './send.js';

interface Complaint {
  readonly by: string;
  readonly against: string;
  readonly reason: string;
  readonly frame?: number;
  readonly claimed?: number;
}

export function declareDisputes(program: Command, session: Session): void {
  const disputes = program
    .command('dispute')
    .description('open and resolve disputes about a score')
    .addHelpText(
      'after',
      examples(
        'dispute open 4f2a --by Ben --against Ann --frame 3 --reason "the 10 pin stood"',
        'dispute resolve 4f2a 1 upheld --by Kim --note "the camera shows it"',
      ),
    );

  disputes
    .command('open')
    .description('dispute a score, during play or after it')
    .argument('<game>')
    .requiredOption('--by <name>', 'who disputes it')
    .requiredOption('--against <name>', 'the bowler or player whose score it is')
    .requiredOption('--reason <reason>', 'what is said to be wrong')
    .option('--frame <frame>', 'the frame in question', number)
    .option('--claimed <score>', 'the score that is said to be right', number)
    .action((game: string, complaint: Complaint) => sendAndShow(session, game, { type: 'OpenDispute', ...complaint }));

  disputes
    .command('resolve')
    .description('rule on a dispute; to change a result, use "bowl correct" or "award"')
    .argument('<game>')
    .argument('<dispute>', 'its number, from 1', number)
    .addArgument(new Argument('<outcome>', 'the ruling').choices(outcomes))
    .requiredOption('--by <name>', 'the official who rules')
    .requiredOption('--note <note>', 'why')
    .action((game: string, dispute: number, outcome: Outcome, ruling: { by: string; note: string }) =>
      sendAndShow(session, game, { type: 'ResolveDispute', dispute, outcome, ...ruling }),
    );

  program
    .command('award')
    .description('give a round of Tetris, or the whole set, to a player; no score changes')
    .argument('<game>')
    .argument('<player>')
    .requiredOption('--by <name>', 'the official who rules')
    .requiredOption('--reason <reason>', 'why')
    .option('--set', 'give the whole set')
    .option('--dispute <number>', 'the open dispute that this settles', number)
    .addHelpText('after', examples('award 4f2a Ann --by Kim --reason "Ben did not come" --set'))
    .action((game: string, player: string, ruling: Omit<AwardMatch, 'type' | 'player'>) =>
      sendAndShow(session, game, { type: 'AwardMatch', player, ...ruling }),
    );

  program
    .command('abandon')
    .description('end or void a game, which then leaves the standings')
    .argument('<game>')
    .requiredOption('--reason <reason>', 'why')
    .addHelpText('after', examples('abandon 4f2a --reason "the lane broke down"'))
    .action((game: string, { reason }: { reason: string }) =>
      sendAndShow(session, game, { type: 'AbandonGame', reason }),
    );

  program
    .command('reinstate')
    .description('bring back a bowling game that was abandoned or voided, into its league too')
    .argument('<game>')
    .requiredOption('--by <name>', 'the official who brings it back')
    .requiredOption('--reason <reason>', 'why')
    .addHelpText('after', examples('reinstate 4f2a --by Kim --reason "it was voided by mistake"'))
    .action((game: string, signed: Signed) => reinstate(session, game, signed));
}

async function reinstate(session: Session, name: string, { by, reason }: Signed): Promise<void> {
  const command = { type: 'ReinstateGame', by, reason } as const;
  const { book, game } = await session.find(name);
  // A league that has released the game is known only by the name that the game bears.
  const league = (await book.leagues.leagueOf(game))?.name ?? (await book.view(game)).league;
  try {
    if (league) return await tell(session, {}, leagues => leagues.correct(league, game, command));
  } catch (error) {
    if (!hasCode(error, 'league.unknown', 'league.unknown-game')) throw error;
  }
  return sendAndShow(session, game, command);
}
