import type { Command } from 'commander';
import type { Book } from '../../book/book.js';
import { statuses } from '../../domain/history.js';
import type { GameSummary } from '../../projections/catalogue.js';
import type { ListFilter } from '../../projections/read-models/filters.js';
import { withAsOf } from '../as-of.js';
import { drawGames } from '../drawing/tables.js';
import { examples, number, withScope } from '../options.js';
import { printableJson } from '../printable.js';
import type { Session } from '../session.js';

const screenful = 50;
const pageSize = 1000;

export function declareList(program: Command, session: Session): void {
  withAsOf(withScope(program.command('list')), session)
    .description('list games, the newest first')
    .option('--kind <kind>', 'bowling or tetris')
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
      if (session.json && filter.limit === undefined) return writeAll(session, book, filter);

      const games = await book.list({ limit: screenful + 1, ...filter });
      const shown = games.slice(0, filter.limit ?? screenful);
      await session.show(shown, drawGames);
      if (shown.length < games.length) session.note(`These are the newest ${screenful}. For more, give --limit.`);
    });
}

async function writeAll({ out }: Session, book: Book, filter: ListFilter): Promise<void> {
  let page: readonly GameSummary[] = await book.list({ ...filter, limit: pageSize });
  await out.write(`[${page.map(printableJson).join()}`);
  while (page.length === pageSize) {
    page = await book.list({ ...filter, limit: pageSize, after: page.at(-1)?.game });
    await out.write(page.map(game => `,${printableJson(game)}`).join(''));
  }
  await out.write(']\n');
}
