import { amendAddress } from './navigation.js';
import { hostToken } from './tokens.js';

/**
 * Keeps the token of a scorer's or host's link, and takes it out of the address before anyone can copy that. It travels
 * in the fragment, which a browser never sends to a server.
 */
export function acceptHandover(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('host');
  const game = /^\/games\/([^/]+)/.exec(location.pathname)?.[1];
  if (!token || !game) return;
  hostToken(game).next(token);
  amendAddress(location.pathname + location.search);
}
