import { Argument, type Command } from 'commander';
import { outcomes, type Outcome } from '../../domain/disputes.js';
import { examples, number } from '../options.js';
import type { Session } from '../session.js';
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
    .description('rule on a dispute; to change a score, use "bowl correct"')
    .argument('<game>')
    .argument('<dispute>', 'its number, from 1', number)
    .addArgument(new Argument('<outcome>', 'the ruling').choices(outcomes))
    .requiredOption('--by <name>', 'the official who rules')
    .requiredOption('--note <note>', 'why')
    .action((game: string, dispute: number, outcome: Outcome, ruling: { by: string; note: string }) =>
      sendAndShow(session, game, { type: 'ResolveDispute', dispute, outcome, ...ruling }),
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
}
