// A night whose games spell one bowler in two ways: an earlier release mended a name in one game only, and a mend may be
// cut short. The standings count such a bowler under one name, as the series does.
import type { Recorded } from '../../../domain/history.js';
import { defineProjection } from '../../../games/define-projection.js';
import { foldBowling } from '../../../projections/bowling/projection.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import { amendedNames, peopleOn } from '../../../projections/series/amended-names.js';
import type { Named } from '../../../projections/series/round.js';
import { openingOf } from './openers.js';

/** A line of a game that counts under another name than it has there. */
export interface Respelling {
  readonly game: string;
  readonly spelt: string;
  readonly name: string;
}

interface Link {
  readonly follows: string | undefined;
  /** Everyone who has had a line. */
  readonly people: readonly Named[];
}

/** A game's events, the latest first. */
type Trail = { readonly event: Recorded; readonly earlier: Trail } | null;

/** One row for each game of bowling, by its id. */
export const nights = defineProjection({
  name: 'nights',
  version: 1,
  kind: 'bowling',
  labels: ['follows', 'amended'],
  includeVoid: true,
  initial: null,
  evolve: (earlier: Trail, event): Trail => ({ event, earlier }),
  rows(view, trail) {
    const events: Recorded[] = [];
    for (let step = trail; step; step = step.earlier) events.push(step.event);
    events.reverse();
    // A view does not show the names that a line has had, so the few games that changed one are folded again.
    const isRenamed = events.some(({ type }) => type === 'GameAmended' || type === 'BowlerReplaced');
    const people = isRenamed
      ? peopleOn(foldBowling(events, () => {}).lines)
      : view.bowlers.map(({ name }) => ({ name, amendedFrom: [] }));
    const value: Link = { follows: events[0] && openingOf(events[0]).follows, people };
    const amended = people.some(({ amendedFrom }) => amendedFrom.length > 0) ? 'true' : null;
    return [{ key: view.game, value, labels: { follows: value.follows, amended } }];
  },
  total: ([only]) => only,
});

/** A hidden game gives no name to the others. */
export async function findRespellings(cut: Cut): Promise<Respelling[]> {
  const table = new Table(nights, cut).withHidden;
  const links = new Map<string, Link>();
  // Each round takes in the games just before and just after those of the last, so it ends with whole nights.
  for (let found = await table.rows({ amended: 'true' }); found.length > 0;) {
    for (const { game, value } of found) links.set(game, value);
    const earlier = await table.rows({ game: found.flatMap(({ value }) => value.follows ?? []) });
    const later = await table.rows({ follows: found.map(({ game }) => game) });
    found = [...earlier, ...later].filter(({ game }) => !links.has(game));
  }

  const sequels = new Map([...links].map(([game, { follows }]) => [follows, game]));
  const firsts = [...links].flatMap(([game, { follows = '' }]) => (links.has(follows) ? [] : game));
  return firsts.flatMap(first => {
    const night: string[] = [];
    for (let game: string | undefined = first; game !== undefined; game = sequels.get(game)) {
      if (!cut.hidden.games.has(game)) night.push(game);
    }
    const names = amendedNames(night.map(game => links.get(game)?.people ?? []));
    return [...names].flatMap(([spelt, name]) => night.map(game => ({ game, spelt, name })));
  });
}
