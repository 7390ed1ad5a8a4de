import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { keepSeat, ownName, type Seat } from '../browser/tokens.js';
import { goTo } from '../series/moving-on.js';

/** By game, the name under which its host could not be seated. The lobby tries again, and shows the refusal. */
export const refusedNames = new Map<string, string>();

export async function takeSeat(game: string, name: string, invitation?: string): Promise<void> {
  // The server composes names, and the seat must be known by the name in the view.
  const player = name.normalize('NFC');
  const { token } = await once([game, player], commandId =>
    client.join(game, player, { token: invitation, commandId }),
  );
  keepSeat(game, { player, token });
  ownName.next(player);
}

/** Sits down in the match that follows, which is opened if need be, and goes there. */
export async function playNext(game: string, { player, token }: Seat): Promise<void> {
  const next = await client.next(game, { token });
  keepSeat(next.game, { player, token: next.token });
  goTo(next.game);
}

export async function seatHost(game: string, name: string): Promise<void> {
  await takeSeat(game, name).catch(() => refusedNames.set(game, name));
}
