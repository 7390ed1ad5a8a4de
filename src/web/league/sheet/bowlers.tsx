import type { VNode } from 'preact';
import type { BowlerRow, High, Highs } from '../../../projections/league/view.js';
import { Table } from '../../ui/table.js';
import { rosterOf, useLeague } from '../league.js';
import { Figure, type Subject } from '../subject.js';

/** The bowlers by team, each in the order of its roster, and then the substitutes. */
export function BowlerAverages(): VNode | null {
  const { table } = useLeague();
  const { teams, bowlers, week } = table;
  if (bowlers.length === 0) return null;
  const groups = [
    ...teams.map(({ name }) => ({ name, rows: rosterOf(table, name) })),
    { name: teams.length > 0 ? 'Substitutes' : 'Bowler', rows: rosterOf(table, null) },
  ];
  const opens = (row: BowlerRow, text: string | number | null, look?: string): VNode | null =>
    text === null ? null : (
      <Figure of={{ kind: 'bowler', bowler: row.name, week: week + 1 }} look={look}>
        {text}
      </Figure>
    );

  return (
    <section class="card stack tight">
      <h2>Bowlers</h2>
      <div class="sheet-columns averages">
        {groups.map(
          ({ name, rows }) =>
            rows.length > 0 && (
              <Table
                label={`Bowlers: ${name}`}
                rows={rows}
                heading={[
                  name,
                  row => (
                    <>
                      {opens(row, row.name)}{' '}
                      <small class="quiet">{row.weeks.find(each => each.week === week)?.scores.join(' ')}</small>
                    </>
                  ),
                ]}
                columns={[
                  ['Pins', ({ pins }) => pins],
                  ['Games', ({ games }) => games],
                  ['Avg', row => opens(row, row.average, 'strong')],
                  ['Hcp', row => opens(row, row.handicap)],
                ]}
              />
            ),
        )}
      </div>
    </section>
  );
}

const highTitles: Readonly<Record<keyof Highs, string>> = {
  game: 'game',
  series: 'series',
  gameWithHandicap: 'game, with hcp',
  seriesWithHandicap: 'series, with hcp',
};

export function SeasonHighs(): VNode | null {
  const { bowlers, teams } = useLeague().table.highs;
  const lists = (whose: string, highs: Highs, subject: (high: High) => Subject): VNode[] =>
    Object.entries(highTitles).flatMap(([kind, title]) => {
      const best = highs[kind as keyof Highs];
      if (best.length === 0) return [];
      return (
        <div key={whose + kind}>
          <h3 class="eyebrow">
            {whose} {title}
          </h3>
          <ol class="highs">
            {best.map(high => (
              <li key={high.name}>
                <span>{high.name}</span> <Figure of={subject(high)}>{high.score}</Figure>
              </li>
            ))}
          </ol>
        </div>
      );
    });
  if (bowlers.game.length === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Season’s best</h2>
      <div class="high-lists">
        {lists('High', bowlers, ({ name, week }) => ({ kind: 'bowler', bowler: name, week }))}
        {lists('Team', teams, ({ name, week }) => ({ kind: 'match', team: name, week }))}
      </div>
    </section>
  );
}
