import type { VNode } from 'preact';
import { map, switchMap, timer, type Observable } from 'rxjs';
import type { PlacesByWeek, PlacesWeek, WeeklyPlaces } from '../../projections/places.js';
import type { StandingsFilter } from '../../projections/filters.js';
import { client } from '../browser/server.js';
import { PlacesChart } from '../past/places-chart.js';
import { classes } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { formatDay, formatNumber, formatShortDay } from '../ui/wording.js';
import { askedOnce } from './asking.js';

/** The server reads every result for a chart, so a moment that a drag only passes gets none. */
const settleMs = 400;
const retryMs = 3000;

export function StandingsPlaces({ filter: { league, from, to, asOf } }: { readonly filter: StandingsFilter }): VNode {
  const filter = { league, from, to, asOf };
  const places = (): Observable<PlacesByWeek> =>
    asOf === undefined
      ? client.live.placesByWeek(filter)
      : timer(settleMs).pipe(switchMap(() => askedOnce(() => client.placesByWeek(filter))));
  const { value, error } = useLatest(
    () => places().pipe(map(each => ({ ...each, asOf }))),
    [league, from, to, asOf],
    retryMs,
  );
  if (!value) return <Problem error={error} />;
  return (
    <div class={classes('standings-places', value.asOf !== asOf && 'outdated')}>
      <Chart title="Bowlers’ places by week" who="Bowler" {...value.bowlers} />
      <Chart title="Tetris places by week" who="Tetris player" {...value.players} />
    </div>
  );
}

function Chart({ weeks, leaders, people, ...words }: WeeklyPlaces & Readonly<{ title: string; who: string }>): VNode {
  const note = people > leaders.length ? `the first ${leaders.length} of ${formatNumber(people)}` : undefined;
  return <PlacesChart {...words} note={note} weeks={weeks.map(labelsOf)} lines={leaders} />;
}

function labelsOf(week: PlacesWeek): { short: string; long: string } {
  if (typeof week === 'number') return { short: String(week), long: `Week ${week}` };
  return { short: formatShortDay(week), long: `Week of ${formatDay(week)}` };
}
