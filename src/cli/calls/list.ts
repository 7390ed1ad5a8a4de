import type { Command } from 'commander';
import { statuses } from '../../domain/history.js';
import type { GameSummary } from '../../projections/game-summary.js';
import type { ListFilter } from '../../projections/filters.js';
import { withAsOf } from '../as-of.js';
import { drawGames } from '../drawing/tables.js';
import { examples, number, withScope } from '../options.js';
import { screenful, writeAllPages } from '../pages.js';
import type { Session } from '../session.js';

export function declareList(program: Command, session: Session): void {
  withAsOf(withScope(program.command('list')), session)
    .description('list games, the newest first')
    .option('--kind <kind>', 'bowling, tetris, or a kind of your own')
    .option('--status <status>', statuses.join(', '))
    .option('--place <place>', 'only games played there')
    .option('--search <words>', 'words in the title, league, place or names')
    .option('--disputed', 'only games with an open dispute')
    .option('--official', 'only games that an official started')
    .option('--hidden', 'the games that the operator has hidden, instead of the others')
    .option('--limit <games>', `at most this many (default: ${screenful}, or all with --json)`, number)
    .option('--after <game>', 'go on after this game')
    .addHelpText('after', examples('list --league Thursday --from 2026-09-01', 'list --disputed'))
    .action(async (flags: ListFilter) => {
      const book = await session.book();
      const filter = flags.after === undefined ? flags : { ...flags, after: (await session.find(flags.after)).game };
      if (session.json && filter.limit === undefined) {
        return writeAllPages<GameSummary>(session.out, (last, limit) =>
          book.list({ ...filter, limit, after: last?.game ?? filter.after }),
        );
      }

      const games = await book.list({ limit: screenful + 1, ...filter });
      const shown = games.slice(0, filter.limit ?? screenful);
      await session.show(shown, drawGames);
      if (shown.length < games.length) session.note(`These are the newest ${screenful}. For more, give --limit.`);
    });
}
