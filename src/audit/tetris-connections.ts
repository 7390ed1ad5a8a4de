import type { Recorded } from '../domain/history.js';
import type { Disconnection, TetrisEvent } from '../domain/tetris/events.js';
import { count } from '../projections/count.js';
import { disconnections, roughSeconds } from '../projections/tetris/sentences.js';

/** A time in which a player was not connected. */
interface Absence {
  readonly player: string;
  readonly cause: Disconnection;
  readonly revision: number;
  readonly since: number;
  /** In played time. */
  readonly from: number;
  end?: { readonly ms: number; readonly time: number; readonly how: string };
}

interface Lock {
  readonly stone: number;
  readonly time: number;
}

const mostForPlayer = 10;

/** Each lost connection, beside the stones that locked meanwhile. */
export function connectionNotes(events: readonly Recorded<TetrisEvent>[]): string[] {
  const absences = absencesIn(events);
  return [...new Set(absences.map(({ player }) => player))].flatMap(name => {
    const own = absences.filter(({ player }) => player === name);
    const locks = locksOf(events, name);
    const notes = own.slice(0, mostForPlayer).map(absence => describe(absence, locks));
    const more = own.length - notes.length;
    return more > 0 ? [...notes, `${name}'s connection was lost ${count(more, 'more time')}.`] : notes;
  });
}

function absencesIn(events: readonly Recorded<TetrisEvent>[]): Absence[] {
  const absences: Absence[] = [];
  const open = new Map<string, Absence>();
  const close = (player: string, end: (absence: Absence) => Absence['end']): void => {
    const absence = open.get(player);
    if (absence) absence.end = end(absence);
    open.delete(player);
  };
  const cutShort = (player: string, at: string, how: string): void =>
    close(player, ({ since }) => ({ ms: Date.parse(at) - since, time: Infinity, how }));

  for (const event of events) {
    if (event.type === 'PlayerDisconnected') {
      const { player, cause, since, time } = event.data;
      const absence = { player, cause, revision: event.revision, since, from: time };
      absences.push(absence);
      open.set(player, absence);
    } else if (event.type === 'PlayerReconnected') {
      close(event.data.player, () => ({ ms: event.data.awayMs, time: event.data.time, how: '' }));
    } else if (event.type === 'PlayerToppedOut' || event.type === 'PlayerLeft' || event.type === 'PlayerFinished') {
      const how = event.type === 'PlayerToppedOut' ? 'topped out' : 'was out of play';
      cutShort(event.data.player, event.at, `, until ${event.data.player} ${how}`);
    } else if (event.type === 'MatchEnded' || event.type === 'GameAbandoned') {
      for (const player of open.keys()) cutShort(player, event.at, ', until the match ended');
    }
  }
  return absences;
}

function locksOf(events: readonly Recorded<TetrisEvent>[], player: string): Lock[] {
  const locks: Lock[] = [];
  let stone = 0;
  for (const { type, data } of events) {
    if (type === 'StoneSpawned' && data.player === player) stone = data.number;
    if (type === 'StoneLocked' && data.player === player) locks.push({ stone, time: data.time });
  }
  return locks;
}

function describe({ player, cause, revision, from, end }: Absence, locks: readonly Lock[]): string {
  const length = end ? `for ${roughSeconds(end.ms)}${end.how}` : 'and is not back yet';
  const stones = locks.filter(({ time }) => time > from && time <= (end?.time ?? Infinity)).map(({ stone }) => stone);
  const which = stones.length === 1 ? `stone ${stones[0]}` : `stones ${stones[0]} to ${stones.at(-1)}`;
  const locked =
    stones.length === 0 ? 'No stone locked meanwhile' : `${count(stones.length, 'stone')} locked meanwhile: ${which}`;
  return `${player}'s connection ${disconnections[cause]} at revision ${revision}, ${length}. ${locked}.`;
}
