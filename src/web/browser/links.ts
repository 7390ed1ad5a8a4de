// The links that this browser holds, and which of their tokens goes with a request that is given no other.
import { BehaviorSubject, Subject } from 'rxjs';
import { stored, storedChanges, storedNames } from './stored.js';
import { browserSeats, hostToken, invitation, memberToken, operatorToken, tabSeat } from './tokens.js';

export type Kept = BehaviorSubject<string | null>;

export interface HeldLink {
  readonly role: 'operator' | 'secretary' | 'member' | 'lane' | 'host';
  readonly token: string;
  readonly kept: Kept;
  /** The stream of a secretary's or a lane's league. */
  readonly stream?: string | undefined;
  readonly week?: number;
  readonly team?: string;
  readonly game?: string;
}

/** The tokens that last let this browser into a private server, newest first. One may open another game of its series. */
export const recentTokens = stored<readonly string[]>('localStorage', 'recent', []);

/** The token of a game or a lane by which a private server shows the open page. */
export const pageToken = new BehaviorSubject<string | undefined>(undefined);

/** Fires when a token that requests went with is given up. Whatever was opened with it must be opened again. */
export const usualTokenLost = new Subject<void>();

/** The links that are good for more than one game, the strongest first. */
export const heldLinks = new BehaviorSubject(findLinks());
storedChanges.subscribe(name => {
  if (/^(operator|member|secretary|lanes)\b/.test(name)) heldLinks.next(findLinks());
});

function findLinks(): HeldLink[] {
  const named = (name: string): Kept => stored<string | null>('localStorage', name, null);
  const places: Omit<HeldLink, 'token'>[] = [
    { role: 'operator', kept: operatorToken },
    ...storedNames('secretary.').map(name => ({
      role: 'secretary' as const,
      kept: named(name),
      stream: name.split('.')[1],
    })),
    { role: 'member', kept: memberToken },
    ...storedNames('lanes.').map(name => {
      const [, stream, week, ...team] = name.split('.');
      return { role: 'lane' as const, kept: named(name), stream, week: Number(week), team: team.join('.') };
    }),
  ];
  return places.flatMap(place => (place.kept.value === null ? [] : { ...place, token: place.kept.value }));
}

export function hostLink(game: string): HeldLink[] {
  const kept = hostToken(game);
  return kept.value === null ? [] : [{ role: 'host', token: kept.value, kept, game }];
}

/** A member's or an official's token, which reads everything and starts games. */
export function insiderToken(): string | undefined {
  return heldLinks.value.find(({ role }) => role !== 'lane')?.token;
}

export function usualToken(): string | undefined {
  return insiderToken() ?? pageToken.value;
}

export function tokensOfGame(game: string): string[] {
  const seats = [tabSeat(game).value, ...browserSeats(game).value];
  return [hostToken(game).value, ...seats.map(seat => seat?.token), invitation(game).value].flatMap(each => each ?? []);
}

/** For reading a game that need not be the one on the screen. */
export function tokenToRead(game: string): string | undefined {
  return insiderToken() ?? tokensOfGame(game)[0] ?? pageToken.value;
}

/** Forgets a link, and the tokens of games that were got with it. */
export function forget(link: HeldLink): void {
  const games = link.role === 'host' ? [] : storedNames('host.').flatMap(name => hostLink(name.slice('host.'.length)));
  const gone = [link, ...games.filter(({ token }) => token.startsWith(`host.${grantIdOf(link)}.`))];
  const wasUsual = gone.some(({ token }) => token === usualToken());
  for (const { token, kept } of gone) {
    if (kept.value === token) kept.next(null);
    stopReadingWith(token);
  }
  if (wasUsual) usualTokenLost.next();
}

export function stopReadingWith(token: string): void {
  recentTokens.next(recentTokens.value.filter(each => each !== token));
  if (pageToken.value === token) pageToken.next(undefined);
}

/** A token names its grant, unless that came with the store, the league or the game. */
export function grantIdOf({ token, stream }: Pick<HeldLink, 'token' | 'stream'>): string {
  const parts = token.split('.');
  return (parts.length === 3 ? parts[1] : stream) ?? 'operator';
}
