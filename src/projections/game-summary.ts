import type { Status } from '../domain/history.js';
import type { Hiding } from './hidden.js';
import type { ListedPlayer } from './listed-players.js';
import type { GameView } from './projection.js';

export interface GameSummary {
  readonly game: string;
  /** `unknown` for a game that cannot be read. */
  readonly kind: string;
  readonly status: Status | 'unreadable';
  readonly revision: number;
  readonly title: string | null;
  readonly league: string | null;
  /** Where it was played, if that was given. */
  readonly place?: string;
  /** YYYY-MM-DD: the day it was played if that was given, or else the day it was created, in UTC. */
  readonly date: string | null;
  /** Its number among the games of that day, if that was given. In a list, the first of a night is game 1. */
  readonly gameNumber?: number;
  /** In playing order, without handicap. */
  readonly players: readonly ListedPlayer[];
  /** Of a finished match between several, or one that was awarded. Several have drawn. */
  readonly winners?: readonly string[];
  readonly openDisputes: number;
  /** Why an unreadable game cannot be read. */
  readonly problem?: string;
  /** In a list of hidden games, why and when. */
  readonly hidden?: Hiding;
}

/** The part of a summary that each kind of game works out from its own view. */
export interface Particulars {
  readonly date: string;
  readonly place: string | null;
  readonly gameNumber?: number | null;
  readonly players: readonly ListedPlayer[];
  readonly winners?: readonly string[];
  /** For a game with a lobby, when play began. */
  readonly startedAt?: string | null;
}

export function unreadableSummary(game: string, revision: number, problem: string): GameSummary {
  const unknown = { title: null, league: null, date: null, players: [], openDisputes: 0 };
  return { game, kind: 'unknown', status: 'unreadable', revision, ...unknown, problem };
}

/** What the filters compare of a league or a place, which people write in any letter case. */
export function caseless(text: string | null | undefined): string | undefined {
  return text?.toLowerCase();
}

/** The day of the first event, in UTC. */
export function createdOn({ createdAt }: GameView): string {
  return String(createdAt).slice(0, 10);
}
