import type { VNode } from 'preact';
import type { LeagueTable, TeamRow } from '../../../projections/league/view.js';
import { PlacesChart } from '../../past/places-chart.js';
import type { PlacesLine } from '../../past/places-layout.js';
import { useLeague } from '../league.js';

/** Each team's place over the whole season, after each week. */
export function TeamPlaces(): VNode | null {
  const { table } = useLeague();
  const weeks = [...new Set(table.teams.flatMap(team => team.weeks.map(({ week }) => week)))].sort((a, b) => a - b);
  const columnFrom = (week: number | null): number | undefined => {
    const column = weeks.findIndex(each => each >= (week ?? Infinity));
    return column < 0 ? undefined : column;
  };
  const lines = table.teams.map((team): PlacesLine => {
    const joined = firstWeekOf(team, table);
    const placeAfter = (week: number): number | null => team.weeks.find(each => each.week === week)?.rank ?? null;
    return {
      name: team.name,
      places: weeks.map(week => (week < joined ? null : placeAfter(week))),
      goneFrom: columnFrom(team.withdrawnFrom),
    };
  });
  return (
    <PlacesChart
      title="Place by week"
      who="Team"
      weeks={weeks.map(week => ({ short: String(week), long: `Week ${week}` }))}
      lines={lines}
      segmentsFrom={table.segments.flatMap(({ fromWeek }) => columnFrom(fromWeek) || [])}
    />
  );
}

/** Until its first match or its first points, a team is in the standings only because it is there now. */
function firstWeekOf({ name, weeks }: TeamRow, { schedule }: LeagueTable): number {
  const paired = schedule.find(({ matches }) => matches.some(({ teams }) => teams.includes(name)));
  const scored = weeks.find(({ points }) => points !== 0);
  const first = Math.min(paired?.week ?? Infinity, scored?.week ?? Infinity);
  // A league with no schedule ranks its teams by pins alone.
  return schedule.some(({ matches }) => matches.length > 0) ? first : 0;
}
