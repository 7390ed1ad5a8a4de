// A program that the server is part of may know an official by a sign-in of its own. The page goes by tokens, so it keeps
// a stand-in for theirs. The server finds that it proves nothing, and goes by the sign-in for as long as that lasts.
import { keyOf } from '../../domain/league/state.js';
import type { User } from '../../runtime/operation.js';
import { forget, heldLinks, type Kept } from '../browser/links.js';
import { client } from '../browser/server.js';
import { operatorToken, secretaryToken, signInToken } from '../browser/tokens.js';

/** Gives this browser the controls of whoever is signed in now, and takes away those of whoever was before. */
export async function followSignIn(user: User | undefined): Promise<void> {
  const place = await placeFor(user);
  for (const link of heldLinks.value) if (link.token === signInToken && link.kept !== place) forget(link);
  if (place?.value === null) place.next(signInToken);
}

async function placeFor(user: User | undefined): Promise<Kept | undefined> {
  if (user?.role === 'operator') return operatorToken;
  const league = user?.league;
  if (league === undefined) return undefined;
  const leagues = await client.leagues.list().catch(() => []);
  const stream = leagues.find(({ name }) => keyOf(name) === keyOf(league))?.stream;
  return stream === undefined ? undefined : secretaryToken(stream);
}
