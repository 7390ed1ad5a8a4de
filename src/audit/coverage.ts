// How much of a history a trusted key vouches for, and in words what is left.
import type { Recorded } from '../domain/history.js';
import { lastWeekWithGames } from '../domain/league/state.js';
import { leagueOf } from '../projections/league/history.js';
import { speaksFor, type ReceiptClaim } from './receipt-claims.js';
import type { Coverage } from './report.js';
import { placeOf, scoresAfter, scoresInWords, sentencesOf, type Described } from './wording.js';

export const mostUnsigned = 10;

/** The claim that reaches furthest, of a trusted signer if there is one. */
export function furthest(claims: readonly ReceiptClaim[]): ReceiptClaim | undefined {
  const trusted = claims.filter(({ signer }) => signer !== 'unknown');
  return (trusted.length > 0 ? trusted : claims).toSorted((a, b) => a.revision - b.revision).at(-1);
}

/** `upheld` are the claims that these events bear out. A signed hash vouches for every event up to its own. */
export function coverageOf(
  type: Described,
  events: readonly Recorded[],
  upheld: readonly ReceiptClaim[],
  hasMembers: boolean,
): Coverage {
  // Games that were each signed at some time of their own could be put together into a whole that never stood.
  const claims = upheld.filter(claim =>
    type.category === 'league' ? speaksFor(claim, claim.game) : !hasMembers || claim.isJoint || claim.isPiecemeal,
  );
  const claim = furthest(claims);
  if (!claim) return { events: events.length, vouched: 0, gap: whollyUnsigned(type, events, hasMembers) };

  const signed = claim.revision + 1;
  const isStoresOwn = claims.some(({ signer }) => signer === 'store');
  const vouched = isStoresOwn ? events.length : claim.signer === 'trusted' ? signed : 0;
  if (signed >= events.length) return { events: events.length, vouched };
  const since = sentencesOf(type, events, signed, signed + mostUnsigned);
  const more = events.length - signed - since.length;
  const rest = [...since, ...(more > 0 ? [`There are ${more} more.`] : [])].join(' ');
  const lead = isStoresOwn ? "Since then, on this store's word" : 'Unsigned since';
  return { events: events.length, vouched, gap: `Signed ${reachOf(type, events.slice(0, signed))}. ${lead}: ${rest}` };
}

function reachOf(type: Described, signed: readonly Recorded[]): string {
  if (type.category === 'league') {
    const week = lastWeekWithGames(leagueOf(signed));
    return week > 0 ? `up to week ${week}` : 'before any game counted';
  }
  const last = signed.at(-1);
  return last && signed.length > 1 ? `up to ${placeOf(type, signed.slice(0, -1), last).words}` : 'at the start';
}

function whollyUnsigned(type: Described, events: readonly Recorded[], hasMembers: boolean): string {
  if (hasMembers) return 'No one receipt covers this game together with the games that it is made of.';
  if (type.category === 'league') {
    return 'No receipt of the league covers its teams, its schedule, its rulings or which games count.';
  }
  const scores = scoresInWords(scoresAfter(type, events));
  return `No receipt covers this game${scores && `, in which ${scores}`}.`;
}
