import type { VNode } from 'preact';
import { amendAddress, leaguePath, type LeagueTab } from '../browser/navigation.js';
import { useLeague, weekTitle } from './league.js';

interface Props {
  readonly tab?: LeagueTab;
  /** Undefined follows the latest. */
  readonly week: number | undefined;
  /** What else the address holds. */
  readonly query?: object;
}

export function WeekChoice({ tab, week, query }: Props): VNode {
  const { name, table, asOf, beside } = useLeague();
  const last = Math.max(table.week, table.schedule.at(-1)?.week ?? 0);
  // Scores can go into a week that no schedule has yet.
  const weeks = Array.from({ length: tab ? last + 1 : last }, (_, index) => index + 1);
  return (
    <select
      class="week-choice unprinted"
      aria-label="Week"
      value={week ?? ''}
      onChange={({ currentTarget: { value } }) =>
        amendAddress(leaguePath(name, tab, { week: value || undefined, asOf, ...beside, ...query }))
      }
    >
      {!tab && <option value="">Latest week</option>}
      {weeks.map(each => (
        <option key={each} value={each}>
          {weekTitle(table, each)}
        </option>
      ))}
    </select>
  );
}
