import { client } from '../shell/server.js';
import { keepSeat, ownName } from '../shell/tokens.js';

export async function takeSeat(game: string, name: string): Promise<void> {
  // The server composes names, and the seat must be known by the name in the view.
  const player = name.normalize('NFC');
  const { token } = await client.join(game, player);
  keepSeat(game, { player, token });
  ownName.next(player);
}
