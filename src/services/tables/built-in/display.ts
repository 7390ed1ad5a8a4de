// Which game the display of a place shows.
import { defineProjection } from '../../../games/define-projection.js';
import { caseless } from '../../../projections/game-summary.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import { summarise } from '../../../projections/summarise.js';
import { keepsOpening, ranks, type Openers, type Opening, type Rank } from './openers.js';

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;
/** For how long after its last event a game of someone known keeps a display from strangers' games. */
const keptMs = { over: 2 * hourMs, unfinished: 12 * hourMs };

const mostLobbies = 64;

/** A game's claim to the display of its place. */
interface Claim {
  readonly game: string;
  readonly kind: string;
  readonly status: string;
  readonly opening: Opening;
  /** If someone known started it, the time until which no stranger's game replaces it. */
  readonly keptUntil: number;
}

/** One row for each game that has a place, under a key that sorts by place and then by when play began. */
export const claims = defineProjection({
  name: 'claims',
  version: 1,
  labels: ['opener'],
  ...keepsOpening,
  rows(view, opening) {
    const { game, kind, status, createdAt, at } = view;
    const { place, date, gameNumber, startedAt } = summarise(view);
    if (place === null) return [];
    // The date is the centre's own and the time is UTC, so they may be a day apart.
    const isOfThatDay = Math.abs(Date.parse(date) - Date.parse(String(createdAt).slice(0, 10))) <= dayMs;
    const isFromOldSheet = !isOfThatDay && status === 'over' && at === createdAt;
    const keptUntil = Date.parse(at) + keptMs[status === 'over' ? 'over' : 'unfinished'];
    const begins = isOfThatDay ? (startedAt ?? createdAt) : `${date}T00:00:00.000Z`;
    const key = `${prefixOf(place)}${begins} ${createdAt} ${String(gameNumber ?? 0).padStart(9, '0')} ${game}`;
    const value: Claim = { game, kind, status, opening, keptUntil: (!isFromOldSheet && keptUntil) || 0 };
    return [{ key, value, labels: { opener: opening.by } }];
  },
  total: ([only]) => only,
});

function prefixOf(place: string): string {
  return JSON.stringify(caseless(place));
}

/** The last game to begin there, unless an official's is still being played, or it is a stranger's and must wait. */
export async function displayedGame(
  cut: Cut,
  openers: Openers,
  place: string,
  now: number,
): Promise<string | undefined> {
  // A tilde sorts after all that can follow the date, so this leaves out only games of a later day.
  const key = { from: prefixOf(place), to: `${prefixOf(place)}${new Date(now).toISOString().slice(0, 10)}~` };
  async function last(by: readonly Rank[]): Promise<Claim | undefined> {
    const paging = { descending: true, limit: mostLobbies + 1 };
    const latest = await openers.values(new Table(claims, cut), by, { key }, paging);
    // The lobbies of an evening's later sets do not take the screen from the match that is being played.
    const played = latest.find(({ kind, status }) => kind !== 'tetris' || status !== 'waiting');
    const isOn = played?.kind === 'tetris' && played.status !== 'over' && now < played.keptUntil;
    return isOn ? played : latest[0];
  }
  const official = await last(['official']);
  if (official && official.status !== 'over' && now < official.keptUntil) return official.game;
  const known = await last(['official', 'member']);
  return (known && now < known.keptUntil ? known : await last(ranks))?.game;
}
