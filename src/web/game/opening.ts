import type { Opener } from '../../games/kinds.js';
import { gamePath, navigate } from '../browser/navigation.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { hostToken } from '../browser/tokens.js';

/** Creates a game with this browser as its host, and goes to it. `prepare` can seat players before it shows. */
export async function openGame(opener: Opener, prepare?: (game: string) => Promise<unknown>): Promise<void> {
  const dated = opener.type === 'StartBowling' ? { playedOn: today(), ...opener } : opener;
  const { game, token } = await once(dated, commandId => client.create(dated, { commandId }));
  hostToken(game).next(token);
  // The game exists now. Whatever could not be prepared can be tried again on its page, which says what is wrong.
  await prepare?.(game).catch(() => undefined);
  navigate(gamePath(game));
}

/** The day where the bowlers are: in UTC, one league night can fall on two days. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
