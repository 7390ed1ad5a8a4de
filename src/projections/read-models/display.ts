// Which game the display of a place shows.
import type { Database } from '../../store/sqlite/database.js';
import { caseless, type Listing } from '../catalogue.js';
import type { Hidden } from '../hidden.js';
import { idsOf } from './queries.js';

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;
/** For how long after its last event a game of someone known keeps a display from strangers' games. */
const keptMs = { over: 2 * hourMs, unfinished: 12 * hourMs };

const mostLobbies = 64;

type Shown = { game: string; keptUntil: number; kind: string; status: string };

/** A game's claim to the display of its place. */
interface Claim {
  /** When it began, as an ISO time. */
  readonly begins: string;
  /** If someone known started it, the time until which no stranger's game replaces it. */
  readonly keptUntil: number;
}

function claimOf({ summary: { place, date, status }, times }: Listing): Claim | undefined {
  if (place === undefined || date === null || !times || status === 'abandoned') return undefined;
  const { createdAt, at, startedAt } = times;
  // The date is the centre's own and the time is UTC, so they may be a day apart.
  const isOfThatDay = Math.abs(Date.parse(date) - Date.parse(createdAt.slice(0, 10))) <= dayMs;
  const isFromOldSheet = !isOfThatDay && status === 'over' && at === createdAt;
  const keptUntil = Date.parse(at) + keptMs[status === 'over' ? 'over' : 'unfinished'];
  return {
    begins: isOfThatDay ? (startedAt ?? createdAt) : `${date}T00:00:00.000Z`,
    keptUntil: (!isFromOldSheet && keptUntil) || 0,
  };
}

/** The last game to begin there, unless an official's is still being played, or it is a stranger's and must wait. */
export function selectDisplayed(database: Database, place: string, now: number, hidden: Hidden): string | undefined {
  const last = (condition: string): Shown | undefined => {
    const claims = database.all<Shown>(
      `SELECT game, kept_until AS keptUntil, (SELECT status FROM games WHERE games.game = claims.game) AS status,
       (SELECT kind FROM games WHERE games.game = claims.game) AS kind
       FROM claims WHERE place = ? AND begins < ? AND ${condition}
       AND game NOT IN (SELECT value FROM json_each(?)) ORDER BY begins DESC, rowid DESC LIMIT ${mostLobbies + 1}`,
      caseless(place) ?? '',
      // A tilde sorts after all that can follow the date, so this leaves out only games of a later day.
      `${new Date(now).toISOString().slice(0, 10)}~`,
      idsOf(hidden),
    );
    // The lobbies of an evening's later sets do not take the screen from the match that is being played.
    const played = claims.find(({ kind, status }) => kind !== 'tetris' || status !== 'waiting');
    const isOn = played?.kind === 'tetris' && played.status !== 'over' && now < played.keptUntil;
    return isOn ? played : claims[0];
  };
  const official = last('game IN official');
  if (official && official.status !== 'over' && now < official.keptUntil) return official.game;
  const known = last('game IN known');
  return (known && now < known.keptUntil ? known : last('true'))?.game;
}

export function saveClaim(database: Database, listing: Listing): void {
  const { game, place } = listing.summary;
  const claim = claimOf(listing);
  if (!claim) return void database.run('DELETE FROM claims WHERE game = ?', game);
  database.run(
    `INSERT INTO claims VALUES (?, ?, ?, ?) ON CONFLICT (game)
     DO UPDATE SET place = excluded.place, begins = excluded.begins, kept_until = excluded.kept_until`,
    game,
    caseless(place) ?? '',
    claim.begins,
    claim.keptUntil,
  );
}
