import { defineProjection } from '../../../games/define-projection.js';
import { caseless } from '../../../projections/game-summary.js';
import type { Plan } from '../../../projections/engine/definition.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import type { Totals } from '../../../projections/engine/totals.js';
import type { Moment } from '../../../projections/moments.js';
import { evolveEnding, momentOf, noEnding, resultChangesOf, thinned } from '../../../projections/result-changes.js';

/** The most stops that a timeline of the standings has, give or take a few. */
const mostStops = 200;

/** One row for each time that a game ended, and for each ruling on its result, by its day in UTC. */
const resultChanges = defineProjection({
  name: 'result-changes',
  version: 2,
  kind: ['bowling', 'tetris'],
  labels: ['league'],
  includeVoid: true,
  initial: noEnding,
  evolve: evolveEnding,
  rows(view, ending) {
    const labels = { league: caseless(view.league) };
    return resultChangesOf(view, ending).map(value => ({ key: value.at.slice(0, 10), value, labels }));
  },
  total: changes => thinned(changes, mostStops),
});

/** It needs every event, where the list can take a game's state as it is, so it has a file and a checkpoint of its own. */
export const timelinePlan: Plan = {
  name: 'timeline of the standings',
  file: `read-models.timeline.${resultChanges.version}.db`,
  projections: [resultChanges],
};

export async function stopsOf(totals: Totals, cut: Cut, league: string | undefined): Promise<Moment[]> {
  const days = await totals.of(new Table(resultChanges, cut), { league: caseless(league) });
  const changes = days.flatMap(({ value }) => value);
  return thinned(changes, mostStops).map(momentOf);
}
