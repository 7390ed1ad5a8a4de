import type { Command } from 'commander';
import { combineLatest, connect, distinctUntilChanged, map, switchMap, type Observable } from 'rxjs';
import type { Book } from '../../book/book.js';
import type { GameView } from '../../projections/projection.js';
import type { Series } from '../../projections/series/series.js';
import { withAsOf } from '../as-of.js';
import { paragraphs } from '../drawing/layout.js';
import { drawSeries } from '../drawing/series.js';
import { drawView } from '../drawing/view.js';
import { examples } from '../options.js';
import { showEach } from '../screen.js';
import type { Session } from '../session.js';
import { newest } from './watch.js';

export function declareSeries(program: Command, session: Session): void {
  program
    .command('next')
    .description('open the game that follows a finished one; asking again gives the same')
    .argument('<game>')
    .option('--quiet', "print only the next game's id")
    .addHelpText('after', examples('next 4f2a'))
    .action(async (name: string, { quiet }: { quiet?: boolean }) => {
      const { book, game: finished } = await session.find(name);
      const { game, token } = await book.next(finished);
      await session.show(await book.view(game), quiet ? () => [game] : drawView);
      session.noteToken(token, 'go on with it');
    });

  withAsOf(program.command('series'), session, 'watch')
    .description('show the totals or the set score of the series that a game is in')
    .argument('<game>')
    .option('--watch', 'follow it live from game to game, until Ctrl-C')
    .addHelpText('after', examples('series 4f2a', 'series 9c1e --watch --server http://192.168.1.20:7300'))
    .action(async (name: string, { watch, asOf }: { watch?: boolean; asOf?: string }) => {
      const { book, game } = await session.find(name);
      return watch ? follow(session, book, game) : session.show(await book.series(game, { asOf }), drawSeries);
    });
}

/** A person sees the latest game under the totals. A program gets only the series. */
function follow(session: Session, book: Book, game: string): Promise<void> {
  const stop = session.surroundings.interruption();
  if (session.json) return showEach(session, newest(book.watchSeries(game), 1, stop), drawSeries);

  const latest = (series: Observable<Series>): Observable<GameView> =>
    series.pipe(
      map(({ games }) => games.at(-1) ?? game),
      distinctUntilChanged(),
      switchMap(each => book.watch(each)),
    );
  const both = book.watchSeries(game).pipe(connect(series => combineLatest({ series, view: latest(series) })));
  return showEach(session, newest(both, 1, stop), ({ series, view }, style) => {
    const totals = drawSeries(series, style, { listsGames: false });
    return paragraphs(totals, drawView(view, { ...style, rows: style.rows - totals.length - 1 }));
  });
}
