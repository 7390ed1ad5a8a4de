// Finds out when a link has ended. An open server would go on showing everything to its holder, so the page has to ask.
import { useEffect } from 'preact/hooks';
import { exhaustMap, filter, fromEvent, merge, Subject, timer } from 'rxjs';
import { hasCode } from '../../errors/scorebook-error.js';
import { howEnded, linkNews } from '../browser/handover.js';
import { forget, heldLinks, hostLink, type HeldLink } from '../browser/links.js';
import { client, tokenRefused } from '../browser/server.js';
import { signInToken } from '../browser/tokens.js';

const lookMs = 4000;

/** The games on the screen. The links of others are checked when they are next opened. */
const watched = new Set<string>();
const watchedMore = new Subject<void>();

/** Fires whenever it is time to ask again. */
export const looks = merge(timer(lookMs, lookMs), fromEvent(document, 'visibilitychange')).pipe(
  filter(() => !document.hidden && navigator.onLine),
);

export function watchLinks(): void {
  merge(timer(0), looks, tokenRefused, watchedMore)
    .pipe(exhaustMap(() => checkLinks()))
    .subscribe();
}

export function useHostLinkWatch(game: string | undefined): void {
  useEffect(() => {
    if (game === undefined) return undefined;
    watched.add(game);
    watchedMore.next();
    return () => void watched.delete(game);
  }, [game]);
}

/** Forgets each link that has ended, and says so. */
export async function checkLinks(game?: string): Promise<void> {
  // The lane links of version 1.0.0 look like a host's, and cannot be checked apart from their match.
  const wide = heldLinks.value.filter(({ role, token }) => role !== 'lane' || token.startsWith('lane.'));
  const links = [...wide, ...[...new Set([...watched, ...(game ? [game] : [])])].flatMap(hostLink)];
  const refusals = await Promise.all(links.map(refusalOf));
  const ended = links.filter((link, index) => refusals[index] && link.kept.value === link.token);
  // A game's token may have ended with the link that it was got with. Then that is the one to tell of.
  const [first] = ended;
  if (first?.token === signInToken) linkNews.next({ text: 'You are no longer signed in.', isBad: true });
  else if (first) tellOfEnd(titleOf(first), refusals[links.indexOf(first)]);
  for (const link of ended) forget(link);
}

export function tellOfEnd(title: string, error: unknown): void {
  const how = howEnded(error) ?? 'has been replaced or revoked';
  linkNews.next({ text: `Your ${title} ${how}, so this browser has forgotten it. Ask for a new one.`, isBad: true });
}

export function titleOf({ role, token, week, team }: HeldLink): string {
  if (token === signInToken) return `${role}’s sign-in`;
  if (role === 'lane') return `lane link for ${team} in week ${week}`;
  return role === 'host' ? 'link for running this game' : `${role}’s link`;
}

function refusalOf({ token, game }: HeldLink): Promise<unknown> {
  return client.access({ token, game }).then(
    () => undefined,
    (error: unknown) => (hasCode(error, 'access.invalid-token') ? error : undefined),
  );
}
