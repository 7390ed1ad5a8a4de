import { BehaviorSubject, firstValueFrom } from 'rxjs';
import { amendAddress, here } from './navigation.js';
import { untilAnswered } from './patience.js';
import { client } from './server.js';
import { stored } from './stored.js';
import { hostToken } from './tokens.js';

/** The game whose link was opened with a token that is no good. */
export const refusedHandover = new BehaviorSubject<string | null>(null);

let checking = Promise.resolve();

/**
 * Checks the token that a link brought, if any, and takes it out of the address before anyone can copy that. It travels
 * in the fragment, which a browser never sends to a server. The tab holds it until the server has answered, so that
 * neither an outage nor a reload loses it.
 */
export function checkHandedToken<Answer>(
  role: string,
  check: (token: string) => Promise<Answer>,
): Promise<Answer> | undefined {
  const gameOrLeague = here().pathname.split('/')[2];
  const unchecked = stored<string | null>('sessionStorage', `unchecked.${role}.${gameOrLeague}`, null);
  const given = new URLSearchParams(location.hash.slice(1)).get(role);
  if (given !== null) {
    unchecked.next(given);
    amendAddress(here().pathname + location.search);
  }
  const token = unchecked.value;
  if (token === null) return undefined;
  return firstValueFrom(untilAnswered(() => check(token))).finally(() => {
    if (unchecked.value === token) unchecked.next(null);
  });
}

/** Keeps the token of a scorer's or host's link, once the server has checked it. */
export function acceptHandover(): void {
  const game = /^\/games\/([^/]+)/.exec(here().pathname)?.[1];
  const checked = game && checkHandedToken('host', token => client.access({ token, game }));
  if (!checked) return;
  checking = checked.then(
    access => {
      // The operator's token must never be kept as a game's, which the Share dialog hands on.
      if (access.role === 'host') hostToken(game).next(access.token);
      refusedHandover.next(access.role === 'host' ? null : game);
    },
    () => refusedHandover.next(game),
  );
}

/** Settles once the token of the latest link is kept or refused. */
export function handoverChecked(): Promise<void> {
  return checking;
}
