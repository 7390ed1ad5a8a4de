import type { Command } from 'commander';
import type { StandingsFilter } from '../../projections/filters.js';
import { withAsOf } from '../as-of.js';
import { drawStandings } from '../drawing/tables.js';
import { wrongUsage } from '../failures.js';
import { examples, number, withScope } from '../options.js';
import { printable } from '../printable.js';
import type { Session } from '../session.js';

export function declareStandings(program: Command, session: Session): void {
  withAsOf(withScope(program.command('standings')), session)
    .description('averages, high games, rates and wins across finished games')
    .option('--basis <score>', 'with --percentage, gives each bowler a handicap', number)
    .option('--percentage <percent>', 'how much of the gap to the basis is made up', number)
    .option('--csv', 'print CSV, for a spreadsheet')
    .addHelpText('after', examples('standings --league Thursday --basis 220 --percentage 90', 'standings --csv'))
    .action(async ({ csv, ...filter }: StandingsFilter & { csv?: boolean }) => {
      if (csv && session.json) throw wrongUsage('Give --csv or --json, not both.');
      const standings = await (await session.book()).standings(filter);
      for (const game of standings.unreadable) session.note(`Game ${game} cannot be read, so it is not counted.`);
      if (!csv) return session.show(standings, drawStandings);
      const { formatStandingsCsv } = await import('../../files/standings-csv.js');
      return session.out.write(formatStandingsCsv(printable(standings)));
    });

  program
    .command('rebuild')
    .description('make the list of games, the standings and any projections again from the histories')
    .action(async () => {
      await (await session.openStore()).book.rebuild();
      await session.show({ ok: true }, () => ['The list of games and the standings are rebuilt.']);
    });
}
