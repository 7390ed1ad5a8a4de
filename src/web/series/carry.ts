import { hasSeat } from '../../bot/next-seat.js';
import { hasEnded } from '../../domain/history.js';
import type { Series } from '../../projections/series/series.js';
import { botsOf, keepBot, wakeBots } from '../bots/bots.js';
import { handoverChecked } from '../browser/handover.js';
import { mayPass } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { browserSeats, hostToken, invitation, keepSeat, tabSeat, type Seat } from '../browser/tokens.js';

/** Exchanges what this browser holds for earlier games of a series for the same in this one. It seats no person. */
export async function carryTokens({ games, rounds }: Series, game: string): Promise<void> {
  const earlier = games.slice(0, games.indexOf(game)).toReversed();
  const exchange = (token: string): Promise<string | undefined> =>
    client.access({ token, game }).then(access => access.token, unlessPassing);
  const exchangeSeat = async ({ player, token }: Seat): Promise<Seat | undefined> => {
    const carried = await exchange(token);
    return carried === undefined ? undefined : { player, token: carried };
  };

  await handoverChecked();
  const host = hostToken(game).value ? undefined : earlier.map(each => hostToken(each).value).find(Boolean);
  if (host) hostToken(game).next((await exchange(host)) ?? null);

  const own = tabSeat(game).value ? undefined : earlier.map(each => tabSeat(each).value).find(Boolean);
  const isSeated = own && Object.hasOwn(rounds[games.indexOf(game)]?.scores ?? {}, own.player);
  const seat = isSeated && (await exchangeSeat(own));
  if (seat) keepSeat(game, seat);

  const invited = invitation(game).value ? undefined : earlier.map(each => invitation(each).value).find(Boolean);
  if (invited && !own) invitation(game).next(invited);

  // Seats that are kept but not yet taken, and those of tabs that were closed between two rounds.
  const seats = browserSeats(game);
  for (const old of earlier.map(each => browserSeats(each).value).find(held => held.length > 0) ?? []) {
    const isHeld = (): boolean => seats.value.some(({ player }) => player === old.player);
    const other = isHeld() ? undefined : await exchangeSeat(old);
    if (other && !isHeld()) seats.next([...seats.value, other]);
  }
}

/** This tab's bots need no asking: they sit down in the next match as soon as there is one. */
export async function carryBots({ games, rounds }: Series): Promise<void> {
  const [game, next] = games.slice(-2);
  if (game === undefined || next === undefined || rounds.every(({ status }) => hasEnded(status))) return;
  // A reload may have stopped them while their owner was still looking at the last result.
  wakeBots(next);
  for (const bot of botsOf(game).value) {
    if (botsOf(next).value.some(({ name }) => name === bot.name)) continue;
    const seated = await client.next<'tetris'>(game, { token: bot.token }).catch(unlessPassing);
    if (seated && (await hasSeat(client, seated))) keepBot({ ...bot, ...seated });
  }
}

/** A refusal means that there is nothing to carry, as for a player who was removed. */
function unlessPassing(error: unknown): undefined {
  if (mayPass(error)) throw error;
  return undefined;
}
