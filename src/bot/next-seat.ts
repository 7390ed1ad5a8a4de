import { filter, firstValueFrom, fromEvent, NEVER, takeUntil } from 'rxjs';
import type { Client } from '../client/index.js';
import { hasCode } from '../errors/scorebook-error.js';
import type { GameId } from '../games/kinds.js';
import { isDecided } from '../projections/series/series.js';

export interface Seated {
  readonly game: GameId<'tetris'>;
  readonly token: string;
}

/** Waits until someone opens the rematch, and sits down in it. Nothing if the set is over, or goes on without the bot. */
export async function nextSeat(
  client: Client,
  { game, token }: Seated,
  signal?: AbortSignal,
): Promise<Seated | undefined> {
  const series = await firstValueFrom(
    client.watchSeries(game).pipe(
      filter(each => each.games.at(-1) !== game || isDecided(each)),
      takeUntil(signal ? fromEvent(signal, 'abort') : NEVER),
    ),
    { defaultValue: undefined },
  );
  if (!series || series.games.at(-1) === game) return undefined;
  const next = await client.next(game, { token }).catch(unlessShutOut);
  if (!next) return undefined;
  // A round that began without the bot costs it only that round.
  return (await hasSeat(client, next)) ? next : nextSeat(client, next, signal);
}

/** Whether a token that `next` gave is for a seat in that match, and not for one that was missed. */
export async function hasSeat(client: Client, { game, token }: Seated): Promise<boolean> {
  return (await client.access({ game, token }).catch(unlessShutOut)) !== undefined;
}

function unlessShutOut(error: unknown): undefined {
  if (hasCode(error, 'access.forbidden', 'series.over')) return undefined;
  throw error;
}
