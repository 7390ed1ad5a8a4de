import { amendAddress } from './navigation.js';
import { client } from './server.js';
import { hostToken } from './tokens.js';

/**
 * Keeps the token of a scorer's or host's link, and takes it out of the address before anyone can copy that. It travels
 * in the fragment, which a browser never sends to a server.
 */
export function acceptHandover(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('host');
  const game = /^\/games\/([^/]+)/.exec(location.pathname)?.[1];
  if (!token || !game) return;
  amendAddress(location.pathname + location.search);

  const held = hostToken(game);
  if (held.value === null) return held.next(token);
  // A mangled link must not cost a host the token that works.
  client.play(game, token).then(
    seat => {
      seat.close();
      if (seat.player === null) held.next(token);
    },
    () => undefined,
  );
}
