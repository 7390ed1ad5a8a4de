import { of } from 'rxjs';
import type { LeagueTable } from '../../projections/league/view.js';
import { client } from '../browser/server.js';
import { useLatest } from '../ui/use-latest.js';
import { useLeague } from './league.js';

/** The league after a week, which need not be the one on the page. */
export function useWeek(week: number): { readonly value?: LeagueTable; readonly error?: unknown } {
  const { name, table, asOf, beside } = useLeague();
  return useLatest(
    () => (table.week === week ? of(table) : client.league(name, { week, ...(beside ?? { asOf }) })),
    [table, week],
  );
}
