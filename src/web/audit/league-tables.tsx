import type { VNode } from 'preact';
import type { LeagueTable } from '../../projections/league/view.js';
import { League, weekTitle } from '../league/league.js';
import { WeeklySheet } from '../league/sheet/weekly-sheet.js';

/** The sheet that the audit made of a league. It asks the server for nothing, since the league may be another's. */
export function LeagueTables({ table }: { readonly table: LeagueTable }): VNode {
  return (
    <League value={{ name: table.name, table, token: undefined, isFiled: true }}>
      <section class="stack league audited-sheet">
        <h2>
          {table.name} by replay {table.week > 0 && <small class="quiet">{weekTitle(table, table.week)}</small>}
        </h2>
        <WeeklySheet week={undefined} />
      </section>
    </League>
  );
}
