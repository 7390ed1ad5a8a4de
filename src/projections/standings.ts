import { bowlerStanding, type BowlerStanding, type BowlingResult } from './bowling/standings.js';
import type { StandingsFilter } from './filters.js';
import { playerStanding, type PlayerStanding, type TetrisResult } from './tetris/standings.js';

export type { BowlerStanding, PlayerStanding };

export interface Standings {
  /** By average, the highest first. */
  readonly bowlers: readonly BowlerStanding[];
  /** Tetris players, by wins and then best score. */
  readonly players: readonly PlayerStanding[];
  /** The ids of games that cannot be read, and so may be missing from these tables. */
  readonly unreadable: readonly string[];
}

/** One person's part in one finished game. */
export type Result = BowlingResult | TetrisResult;

export type Rows = Omit<Standings, 'unreadable'>;

/** One person's row in each table in which they have one. */
export function rowsOf(name: string, results: readonly Result[], filter: StandingsFilter): Rows {
  const games = results.filter(result => result.kind === 'bowling');
  const matches = results.filter(result => result.kind === 'tetris');
  return {
    bowlers: games.length > 0 ? [bowlerStanding(name, games, filter)] : [],
    players: matches.length > 0 ? [playerStanding(name, matches)] : [],
  };
}

/** `people` come in the order of their names, which settles ties. */
export function ranked(people: readonly Rows[]): Rows {
  return {
    bowlers: people.flatMap(({ bowlers }) => bowlers).sort((a, b) => b.pins / b.games - a.pins / a.games),
    players: people.flatMap(({ players }) => players).sort((a, b) => b.wins - a.wins || b.bestScore - a.bestScore),
  };
}
