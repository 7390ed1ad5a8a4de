import { BehaviorSubject, distinctUntilKeyChanged, firstValueFrom, merge, Subject } from 'rxjs';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { Kept } from './links.js';
import { address, amendAddress, here, subjectOf, type PageSubject } from './navigation.js';
import { untilAnswered } from './patience.js';
import { client } from './server.js';
import { stored } from './stored.js';
import { hostToken, invitation, laneToken, memberToken, operatorToken, secretaryToken } from './tokens.js';

/** What a person is to be told of a link that they opened or held, until they dismiss it or open another. */
export const linkNews = new BehaviorSubject<{ readonly text: string; readonly isBad: boolean } | null>(null);

// Good news is for the page on which it came.
address.pipe(distinctUntilKeyChanged('pathname')).subscribe(() => {
  if (linkNews.value?.isBad === false) linkNews.next(null);
});

// Nor does it outlast the link, which another tab may have forgotten.
merge(operatorToken, memberToken).subscribe(token => {
  if (token === null && linkNews.value?.isBad === false) linkNews.next(null);
});

/** Fires once a link has been kept or refused. */
export const handedOver = new Subject<void>();

/** Rejects unless the token is of its kind, and otherwise says where it is kept, and as what. */
type Check = (token: string, subject: PageSubject) => Promise<readonly [Kept, string]>;

/** By the name that a token has in a link's fragment. */
const checks: Readonly<Record<string, Check>> = {
  operator: async token => [operatorToken, await inRole('operator', token)],
  member: async token => [memberToken, await inRole('member', token)],
  host: async (token, { game = '' }) => [hostToken(game), await inRole('host', token, game)],
  async secretary(token, { league = '' }) {
    await inRole('secretary', token);
    await client.leagues.token(league, {}, { token });
    return [secretaryToken((await client.league(league, { token })).stream), token];
  },
  async lanes(token, { league = '', week, team = '' }) {
    const table = await client.league(league, { week, team, token });
    await client.leagues.token(league, { week: table.week, team }, { token });
    return [laneToken(table.stream, table.week, team), token];
  },
};

const welcomes: Readonly<Record<string, string>> = {
  operator: 'This browser now holds an operator’s link.',
  member: 'This browser now holds a member’s link. You can read everything here, and start games.',
};

let checking: Promise<unknown> = Promise.resolve();

/**
 * Checks the token that a link brought, if any, and takes it out of the address before anyone can copy that. It travels
 * in the fragment, which a browser never sends to a server. The tab holds it until the server has answered, so that
 * neither an outage nor a reload loses it.
 */
export function acceptHandover(): void {
  const url = here();
  const subject = subjectOf(url);
  const fragment = new URLSearchParams(url.hash.slice(1));
  // A match's page checks an invitation itself.
  if (subject.game && fragment.has('invite')) invitation(subject.game).next(fragment.get('invite'));
  if (['invite', ...Object.keys(checks)].some(role => fragment.has(role))) amendAddress(url.pathname + url.search);

  const accepting = Object.entries(checks).map(async ([role, check]) => {
    const name = `unchecked.${role}.${subject.game ?? subject.league}`;
    const unchecked = stored<string | null>('sessionStorage', name, null);
    if (fragment.has(role)) unchecked.next(fragment.get(role));
    const token = unchecked.value;
    if (token === null) return;
    try {
      const [kept, own] = await firstValueFrom(untilAnswered(() => check(token, subject)));
      kept.next(own);
      linkNews.next(welcomes[role] ? { text: welcomes[role], isBad: false } : null);
    } catch (error) {
      linkNews.next({ text: `The link that you opened ${whyRefused(error)}`, isBad: true });
    }
    if (unchecked.value === token) unchecked.next(null);
  });
  checking = Promise.all(accepting).then(() => handedOver.next());
}

/** Settles once the token of the latest link is kept or refused. */
export async function handoverChecked(): Promise<void> {
  await checking;
}

/** How the server says that a grant has ended, as in "was revoked on 2026-01-31". */
export function howEnded(error: unknown): string | undefined {
  return /^This link (.*(?:revoked|expired).*)\. Ask/.exec(messageOf(error))?.[1];
}

function whyRefused(error: unknown): string {
  const how = howEnded(error);
  if (how) return `${how}. Ask for a new one.`;
  if (!hasCode(error, 'access.invalid-token', 'access.forbidden', 'access.token-needed'))
    return `does not work. ${messageOf(error)}`;
  return 'is cut off, has been replaced, or is not for this page. Ask for it again.';
}

/** A stronger token must never be kept as a weaker one, which might be handed on. */
async function inRole(role: string, token: string, game?: string): Promise<string> {
  const access = await client.access({ token, game });
  if (access.role === role) return access.token;
  throw new ScorebookError('access.forbidden', `This is not the ${role}'s token.`);
}
