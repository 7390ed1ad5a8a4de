import type { Command } from 'commander';
import { examples, wholeNumber } from '../options.js';
import type { Session } from '../session.js';

export function declareChanges(program: Command, session: Session): void {
  program
    .command('changes')
    .description('tell what differs between two revisions of a game')
    .argument('<game>')
    .option('--from <revision>', 'the earlier revision, as "log" numbers them (default: 0)', wholeNumber)
    .option('--to <revision>', 'the later one (default: the last)', wholeNumber)
    .addHelpText('after', examples('changes 4f2a --from 24 --to 25'))
    .action(async (name: string, { from, to }: { from?: number; to?: number }) => {
      const { book, game } = await session.find(name);
      await session.show({ changes: await book.changes(game, { from, to }) }, ({ changes }) =>
        changes.length > 0 ? changes.map(({ sentence }) => sentence) : ['Nothing differs.'],
      );
    });
}
