import { hasEnded, type Status } from '../../domain/history.js';
import { underAmendedNames } from './amended-names.js';
import { lineName, type Round } from './round.js';

export interface SeriesPlayer {
  /** A line that several bowled in turn has all their names, as in `Lee / Mo`. */
  readonly name: string;
  /** Over all games but the abandoned ones, a game in play included. */
  readonly total: number;
  readonly totalWithHandicap: number;
  /** Finished games won. A shared first place is a win for each in bowling, and for nobody in Tetris. */
  readonly wins: number;
}

export interface SeriesRound {
  readonly status: Status;
  /** Whether anything has been played, scored or ruled in it. */
  readonly begun: boolean;
  /** By name, without handicap. An absent bowler who was given no score is left out. */
  readonly scores: Readonly<Record<string, number>>;
  /** Who has a win from it. */
  readonly winners: readonly string[];
  /** In a race, the milliseconds of those who finished. */
  readonly times?: Readonly<Record<string, number>>;
}

/** One person's tries at a score or a time. */
export interface Attempts {
  /** Those that have begun, finished or not. */
  readonly count: number;
  readonly by: 'score' | 'time';
  /** The highest score or the fewest milliseconds, or null until an attempt that does not rank apart has given one. */
  readonly best: number | null;
}

/** A chain of games, each of which follows the one before. */
export interface Series {
  /** In the order of play. */
  readonly games: readonly string[];
  /** In the order in which they first had a place. */
  readonly players: readonly SeriesPlayer[];
  /** The one who has won the set. A series that is no set has whoever leads, while no game is unfinished. */
  readonly winners: readonly string[];
  readonly rankedBy: 'totalWithHandicap' | 'wins';
  readonly firstTo: number | null;
  /** The game in which an official gave the whole set to its winner. */
  readonly awardedIn?: string;
  /** For a series that one person plays alone. */
  readonly attempts?: Attempts;
  /** One for each of `games`. */
  readonly rounds: readonly SeriesRound[];
}

/** A series as a subscription gives it: once it is finished, and whenever it changes afterwards. */
export interface SeriesResult extends Series {
  /** The id of its first game. */
  readonly game: string;
  readonly kind: string;
  /** Counts the events of all its games, from 0. It is 0 if the series cannot be read. */
  readonly revision: number;
  readonly status: 'over' | 'playing' | 'abandoned' | 'unreadable';
}

export interface PlayedRound extends Round {
  readonly game: string;
  readonly status: Status;
  readonly rankedBy: Series['rankedBy'];
}

export function seriesOf(played: readonly PlayedRound[]): Series {
  const rounds = underAmendedNames(played);
  const counted = rounds.filter(({ status }) => status !== 'abandoned');
  const players = playersOf(counted);
  const { firstTo = null, rankedBy = 'wins' } = rounds[0] ?? {};
  const ruled = latestAward(counted);
  const isUnfinished = counted.some(({ status }) => !hasEnded(status));
  const attempts = attemptsIn(rounds);

  let winners: string[] = [];
  if (ruled?.setAward) winners = [ruled.setAward.player];
  else if (firstTo !== null) winners = firstToReach(firstTo, counted);
  else if (!isUnfinished) winners = leadersOf(players, rankedBy, counted);

  return {
    games: rounds.map(({ game }) => game),
    players,
    winners,
    rankedBy,
    firstTo,
    ...(ruled && { awardedIn: ruled.game }),
    ...(attempts && { attempts }),
    rounds: rounds.map(shown),
  };
}

/** Whether someone has won the set, so that no game can follow. */
export function isDecided({ firstTo, awardedIn, winners }: Series): boolean {
  return (firstTo !== null || awardedIn !== undefined) && winners.length > 0;
}

/** A series that is no set is over whenever none of its games is unfinished, although another may follow. */
export function statusOf(series: Series): SeriesResult['status'] {
  if (series.rounds.every(({ status }) => status === 'abandoned')) return 'abandoned';
  const isOver = series.firstTo === null && series.rounds.every(({ status }) => hasEnded(status));
  return isOver || isDecided(series) ? 'over' : 'playing';
}

/** Whether the last game is a lobby that nobody need enter, since a ruling on an earlier round has decided the set. */
export function hasSpareLobby(series: Series): boolean {
  return isDecided(series) && series.rounds.at(-1)?.status === 'waiting';
}

/** The winners come first, whatever their figures: a set may have been awarded. */
export function byRank({ players, rankedBy, winners }: Series): SeriesPlayer[] {
  const hasWon = ({ name }: SeriesPlayer): number => Number(winners.includes(name));
  return players.toSorted((a, b) => hasWon(b) - hasWon(a) || b[rankedBy] - a[rankedBy]);
}

export function hasHandicaps({ players }: Series): boolean {
  return players.some(({ total, totalWithHandicap }) => total !== totalWithHandicap);
}

/** What a game adds to a player's total, if they are in it and it has begun and counts. */
export function scoreIn({ status, scores }: SeriesRound, name: string): number | undefined {
  return status !== 'abandoned' && status !== 'waiting' && Object.hasOwn(scores, name) ? scores[name] : undefined;
}

/** The last game that has anything to show. One that was opened by mistake, and never scored, has not. */
export function lastPlayed({ games, rounds }: Series): string | undefined {
  return games[rounds.findLastIndex(({ begun }) => begun)];
}

function shown({ status, begun, lines, winners, isRace }: PlayedRound): SeriesRound {
  const times = lines.flatMap(({ name, finishedMs }) =>
    finishedMs === undefined ? [] : [[name, finishedMs] as const],
  );
  return {
    status,
    begun,
    scores: Object.fromEntries(lines.map(line => [lineName(line), line.score])),
    winners,
    ...(isRace && { times: Object.fromEntries(times) }),
  };
}

function playersOf(rounds: readonly PlayedRound[]): SeriesPlayer[] {
  const players = new Map<string, SeriesPlayer>();
  const before = (name: string): SeriesPlayer => players.get(name) ?? { name, total: 0, totalWithHandicap: 0, wins: 0 };
  for (const { entrants, lines, winners } of rounds) {
    for (const name of entrants) players.set(name, before(name));
    for (const line of lines) {
      const { name, total, totalWithHandicap, wins } = before(lineName(line));
      players.set(name, {
        name,
        total: total + line.score,
        totalWithHandicap: totalWithHandicap + line.scoreWithHandicap,
        wins: wins + Number(winners.includes(name)),
      });
    }
  }
  return [...players.values()];
}

/** Of two rulings in the same instant, the later game's. */
function latestAward(rounds: readonly PlayedRound[]): PlayedRound | undefined {
  const timeOf = ({ setAward }: PlayedRound): number => Date.parse(setAward?.at ?? '');
  return rounds
    .filter(({ setAward }) => setAward)
    .sort((a, b) => timeOf(a) - timeOf(b))
    .at(-1);
}

/** A ruling on an early round can give a second player the wins, but only one had them first. */
function firstToReach(firstTo: number, rounds: readonly PlayedRound[]): string[] {
  const wins = new Map<string, number>();
  for (const name of rounds.flatMap(({ winners }) => winners)) {
    wins.set(name, (wins.get(name) ?? 0) + 1);
    if (wins.get(name) === firstTo) return [name];
  }
  return [];
}

/** Only someone who has played a line of their own can lead, and nobody leads with nothing. */
function leadersOf(players: readonly SeriesPlayer[], by: Series['rankedBy'], rounds: readonly PlayedRound[]): string[] {
  const own = rounds.flatMap(({ lines }) => lines).filter(line => !line.isStandIn && !line.sharedWith?.length);
  const contenders = players.filter(player => own.some(({ name }) => name === player.name));
  const best = Math.max(1, ...contenders.map(player => player[by]));
  return contenders.filter(player => player[by] === best).map(({ name }) => name);
}

function attemptsIn(rounds: readonly PlayedRound[]): Attempts | undefined {
  if (!rounds[0]?.isAttempt) return undefined;
  const by = rounds[0].isRace ? 'time' : 'score';
  const lines = rounds.filter(({ status }) => status === 'over').flatMap(round => round.lines);
  const fair = lines.filter(({ ranksApart }) => !ranksApart);
  const results = fair.flatMap(({ score, finishedMs }) => (by === 'score' ? score : (finishedMs ?? [])));
  const best = by === 'score' ? Math.max(...results) : Math.min(...results);
  const count = rounds.filter(({ begun }) => begun).length;
  return { count, by, best: results.length > 0 ? best : null };
}
