import { z } from 'zod';
import type { Status } from '../domain/history.js';
import { damagedHistory } from '../history/line.js';
import type { Hiding } from './hidden.js';
import { teamsOf, type ListedPlayer } from './listed-players.js';
import type { PlainView } from './plain.js';
import type { GameView } from './projection.js';
import { wordsOf } from './search.js';
import type { Named } from './series/round.js';
import type { Result } from './standings.js';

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

/** All that the read models keep of one game. */
export interface Listing {
  readonly summary: GameSummary;
  /** Unique, and greater for a newer game. */
  readonly order: string;
  /** Of its first event, its start and its last event, unless it cannot be read. */
  readonly times?: Pick<GameView, 'createdAt' | 'at'> & Pick<Particulars, 'startedAt'>;
  /** What a search looks in. */
  readonly words: string;
  /** What it adds to the standings, by name. */
  readonly results: ReadonlyMap<string, Result>;
  /** Everyone who has had a line, if any line has changed its name. */
  readonly people?: readonly Named[];
}

/** The part of a listing that each kind of game works out from its own view. */
export interface Particulars {
  readonly date: string;
  readonly place: string | null;
  readonly gameNumber?: number | null;
  readonly players: readonly (ListedPlayer & { readonly result?: Result })[];
  readonly winners?: readonly string[];
  /** For a game with a lobby, when play began. */
  readonly startedAt?: string | null;
}

// A view is only as sound as its history, and a store that was tampered with may hold anything.
const storable = z.object({
  title: z.string().nullable(),
  league: z.string().nullable(),
  place: z.string().optional(),
  date: z.string(),
  gameNumber: z.number().optional(),
  players: z.array(
    z.object({
      name: z.string(),
      score: z.number(),
      finishedMs: z.number().optional(),
      missing: z.enum(['absent', 'vacant']).optional(),
      sharedWith: z.array(z.string()).optional(),
      team: z.string().optional(),
    }),
  ),
});

export function listingOf(
  view: GameView,
  { date, place, gameNumber = null, players, winners, startedAt }: Particulars,
): Listing {
  const { game, kind, status, revision, createdAt } = view;
  const checked = storable.safeParse({
    title: view.title,
    league: view.league,
    ...(place !== null && { place }),
    date,
    ...(gameNumber !== null && { gameNumber }),
    players,
  });
  if (!checked.success) throw damagedHistory(game, revision, checked.error);

  const openDisputes = view.disputes.filter(dispute => dispute.status === 'open').length;
  const names = players.flatMap(({ name, sharedWith = [] }) => [name, ...sharedWith]);
  return {
    summary: { game, kind, status, revision, ...checked.data, ...(winners && { winners }), openDisputes },
    order: `${date} ${createdAt} ${game}`,
    times: { createdAt: String(createdAt), at: String(view.at), ...(typeof startedAt === 'string' && { startedAt }) },
    words: wordsOf(game, date, [kind, view.title, view.league, place, ...names, ...teamsOf(players)]),
    results: new Map(players.flatMap(({ name, result }) => (result && status === 'over' ? [[name, result]] : []))),
  };
}

export function unreadableListing(game: string, revision: number, problem: string): Listing {
  const unknown = { title: null, league: null, date: null, players: [], openDisputes: 0 };
  const summary = { game, kind: 'unknown', status: 'unreadable', revision, ...unknown, problem } as const;
  // A tilde sorts after every date, which puts the game on the first page, where it will be noticed.
  return { summary, order: `~ ${game}`, words: game, results: new Map() };
}

/** What the filters compare of a league or a place, which people write in any letter case. */
export function caseless(text: string | null | undefined): string | undefined {
  return text?.toLowerCase();
}

/** The day of the first event, in UTC. */
export function createdOn({ createdAt }: GameView): string {
  return String(createdAt).slice(0, 10);
}

export function summarisePlainly(view: PlainView): Particulars {
  const players = Object.entries(view.scores).map(([name, score]) => ({ name, score }));
  return { date: createdOn(view), place: null, players };
}
