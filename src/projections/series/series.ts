import { hasEnded, type Status } from '../../domain/history.js';
import { underAmendedNames } from './amended-names.js';

/** What one game adds to its series. */
export interface Round {
  readonly lines: readonly {
    readonly name: string;
    /** The names that this game had for the same person before. */
    readonly amendedFrom?: readonly string[];
    readonly score: number;
    readonly scoreWithHandicap: number;
  }[];
  /** Who wins if the game ends as it stands. */
  readonly leaders: readonly string[];
  /** The wins that end the series, where the game sets them. */
  readonly firstTo?: number | null;
}

export interface SeriesPlayer {
  readonly name: string;
  /** Over all games but the abandoned ones, a game in play included. */
  readonly total: number;
  readonly totalWithHandicap: number;
  /** Finished games won. A shared first place is a win for each. */
  readonly wins: number;
}

/** A chain of games, each of which follows the one before. */
export interface Series {
  /** In the order of play. */
  readonly games: readonly string[];
  /** In the order in which they first played. */
  readonly players: readonly SeriesPlayer[];
  /** Whoever has reached `firstTo`. Without it, whoever leads, while no game is unfinished. */
  readonly winners: readonly string[];
  readonly rankedBy: 'totalWithHandicap' | 'wins';
  readonly firstTo: number | null;
  /** One for each of `games`. Scores are by name, without handicap. */
  readonly rounds: readonly { readonly status: Status; readonly scores: Readonly<Record<string, number>> }[];
}

export interface PlayedRound extends Round {
  readonly game: string;
  readonly status: Status;
  readonly rankedBy: Series['rankedBy'];
}

export function seriesOf(played: readonly PlayedRound[]): Series {
  const rounds = underAmendedNames(played);
  const players = playersOf(rounds.filter(({ status }) => status !== 'abandoned'));
  const { firstTo = null, rankedBy = 'wins' } = rounds[0] ?? {};
  // At least 1, so that nobody wins with nothing.
  const best = Math.max(1, ...players.map(player => player[rankedBy]));
  const isSettled = firstTo === null ? rounds.every(({ status }) => hasEnded(status)) : best >= firstTo;
  return {
    games: rounds.map(({ game }) => game),
    players,
    winners: players.filter(player => isSettled && player[rankedBy] === best).map(({ name }) => name),
    rankedBy,
    firstTo,
    rounds: rounds.map(({ status, lines }) => ({
      status,
      scores: Object.fromEntries(lines.map(({ name, score }) => [name, score])),
    })),
  };
}

/** Whether someone has the wins that end it, so that no game can follow. */
export function isDecided({ firstTo, winners }: Series): boolean {
  return firstTo !== null && winners.length > 0;
}

export function byRank({ players, rankedBy }: Series): SeriesPlayer[] {
  return players.toSorted((a, b) => b[rankedBy] - a[rankedBy]);
}

export function hasHandicaps({ players }: Series): boolean {
  return players.some(({ total, totalWithHandicap }) => total !== totalWithHandicap);
}

/** What a game adds to a player's total, if they are in it and it has begun and counts. */
export function scoreIn({ status, scores }: Series['rounds'][number], name: string): number | undefined {
  return status !== 'abandoned' && status !== 'waiting' && Object.hasOwn(scores, name) ? scores[name] : undefined;
}

function playersOf(rounds: readonly PlayedRound[]): SeriesPlayer[] {
  const players = new Map<string, SeriesPlayer>();
  for (const { status, lines, leaders } of rounds) {
    for (const { name, score, scoreWithHandicap } of lines) {
      const { total = 0, totalWithHandicap = 0, wins = 0 } = players.get(name) ?? {};
      players.set(name, {
        name,
        total: total + score,
        totalWithHandicap: totalWithHandicap + scoreWithHandicap,
        wins: wins + Number(status === 'over' && leaders.includes(name)),
      });
    }
  }
  return [...players.values()];
}
