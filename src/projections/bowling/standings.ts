import {
  handicapFor,
  recordOf,
  countMarks,
  type BowledGame,
  type BowlingRecord,
} from '../../domain/bowling/statistics.js';
import { createdOn, type Particulars } from '../game-summary.js';
import type { StandingsFilter } from '../filters.js';
import { framesOf, type BowlerView, type BowlingView } from './view.js';

export interface BowlerStanding extends BowlingRecord {
  readonly name: string;
  /** Null unless a basis and a percentage were asked for. */
  readonly handicap: number | null;
  /** Every game in the order of play. It is there only when the standings are for one `name`. */
  readonly scores?: readonly { readonly game: string; readonly date: string; readonly score: number }[];
}

export interface BowlingResult extends BowledGame {
  readonly kind: 'bowling';
  readonly game: string;
  readonly date: string;
  /** These sort into the order of play: first the day, week and set, and then the game within them. */
  readonly session: string;
  readonly order: string;
}

export function summariseBowling(view: BowlingView): Particulars {
  const players = view.bowlers.map(bowler => ({
    name: bowler.name,
    score: bowler.score,
    ...((bowler.absent || bowler.vacant) && { missing: bowler.vacant ? ('vacant' as const) : ('absent' as const) }),
    ...(bowler.replaced.length > 0 && { sharedWith: bowler.replaced }),
    ...(bowler.teamName !== null && { team: bowler.teamName }),
  }));
  return { date: dateOf(view), place: view.place, gameNumber: view.gameNumber, players };
}

function dateOf(view: BowlingView): string {
  return view.playedOn ?? createdOn(view);
}

/** Of the lines that are one person's own game. */
export function bowlingResults(view: BowlingView): [name: string, BowlingResult][] {
  return view.bowlers
    .filter(({ personal }) => personal)
    .map(bowler => [bowler.name, resultOf(view, bowler, dateOf(view))]);
}

/** The results of those who have bowled their last ball, though the game may go on. */
export function resultsSoFar(view: BowlingView): [name: string, BowlingResult][] {
  const finished = view.status === 'abandoned' ? [] : view.bowlers.filter(({ gameOver }) => gameOver);
  return bowlingResults({ ...view, bowlers: finished });
}

function resultOf(view: BowlingView, bowler: BowlerView, date: string): BowlingResult {
  const { game, league, place, playedOn, week, set, gameNumber, createdAt } = view;
  // The day on which a sheet was stored says nothing of when its weeks were bowled.
  const day = playedOn === null && week !== null ? `(week ${padded(week)})` : date;
  return {
    kind: 'bowling',
    game,
    date,
    session: `${day} ${padded(week)} ${padded(set)}`,
    order: `${padded(gameNumber)} ${createdAt} ${game}`,
    sitting: JSON.stringify([day, league, place, week, set]),
    gameNumber,
    score: bowler.score,
    ...countMarks(framesOf(bowler), view),
  };
}

/** The number of a result's week, if its game has that and no date. */
export function undatedWeekOf({ session }: BowlingResult): number | undefined {
  const number = /^\(week (\d+)\)/.exec(session)?.[1];
  return number === undefined ? undefined : Number(number);
}

function padded(number: number | null): string {
  return String(number ?? 0).padStart(9, '0');
}

/** Where a game's number comes again at one sitting, a new set has begun: the second game 1 opens the second set. */
function inOrderOfPlay(results: readonly BowlingResult[]): BowlingResult[] {
  const seen = new Map<string, number>();
  return results
    .toSorted((a, b) => (a.order < b.order ? -1 : 1))
    .map(result => {
      const numbered = `${result.sitting} ${result.gameNumber}`;
      const set = result.gameNumber === null ? 0 : (seen.get(numbered) ?? 0);
      seen.set(numbered, set + 1);
      return {
        ...result,
        sitting: `${result.sitting} ${set}`,
        order: `${result.session} ${padded(set)} ${result.order}`,
      };
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1));
}

export function bowlerStanding(
  name: string,
  results: readonly BowlingResult[],
  filter: StandingsFilter,
): BowlerStanding {
  const games = inOrderOfPlay(results);
  const record = recordOf(games);
  const { basis, percentage } = filter;
  return {
    name,
    ...record,
    handicap: basis === undefined || percentage === undefined ? null : handicapFor(record.average, basis, percentage),
    ...(filter.name !== undefined && { scores: games.map(({ game, date, score }) => ({ game, date, score })) }),
  };
}
