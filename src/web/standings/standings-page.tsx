import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StandingsFilter } from '../../projections/read-models-filters.js';
import { count } from '../../projections/count.js';
import { useTitle } from '../shell/navigation.js';
import { client } from '../shell/server.js';
import { answersOf, Field } from '../ui/form.js';
import { Icon } from '../ui/icon.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { bowlerColumns, Bowlers, Players } from './tables.js';

/** The leagues that are offered are those of so many recent games. Any other can be typed. */
const recentGames = 500;

export function StandingsPage(): VNode {
  const [filter, setFilter] = useState<StandingsFilter>({});
  const { value: standings, error } = useLatest(() => client.standings(filter), [filter]);
  const recent = useLatest(() => client.list({ limit: recentGames }), []).value ?? [];
  const leagues = [...new Set(recent.flatMap(({ league }) => league ?? []))];
  const { bowlers = [], players = [], unreadable = [] } = standings ?? {};
  useTitle('Standings');

  const read = (form: HTMLFormElement): void => {
    const { text, number } = answersOf(form);
    const [basis, percentage] = [number('basis'), number('percentage')];
    const handicap = basis !== undefined && percentage !== undefined && { basis, percentage };
    setFilter({ league: text('league'), from: text('from'), to: text('to'), ...handicap });
  };
  const query = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));

  return (
    <div class="stack">
      <header class="row apart">
        <h1>Standings</h1>
        <a
          class="button"
          href={`/api/standings?${new URLSearchParams([...query, ['format', 'csv']]).toString()}`}
          download="standings.csv"
        >
          <Icon name="download" /> Export as CSV
        </a>
      </header>
      <form
        class="fields standings-filters unprinted"
        aria-label="Filters"
        onChange={event => read(event.currentTarget)}
      >
        <Field label="League" name="league" list="leagues" placeholder="All leagues" />
        <Field label="From" name="from" type="date" />
        <Field label="To" name="to" type="date" />
        <Field label="Handicap basis" name="basis" type="number" placeholder="Such as 220" />
        <Field label="Percentage" name="percentage" type="number" defaultValue="90" />
        <datalist id="leagues">
          {leagues.map(league => (
            <option key={league} value={league} />
          ))}
        </datalist>
      </form>
      <Problem error={error} />
      {unreadable.length > 0 && (
        <p class="notice caution">{count(unreadable.length, 'game')} could not be read, and may be missing here.</p>
      )}
      {!standings && !error && <Loading what="the standings" />}
      {standings && bowlers.length + players.length === 0 && (
        <Blank icon="trophy" title="No finished games here">
          <p>A game counts once it is over, if it is in the league and the dates above.</p>
        </Blank>
      )}
      {bowlers.length > 0 && (
        <section class="card stack">
          <h2>Bowling</h2>
          <Bowlers
            bowlers={bowlers}
            columns={filter.basis ? [...bowlerColumns, ['Handicap', ({ handicap }) => handicap]] : bowlerColumns}
            filter={filter}
          />
        </section>
      )}
      {players.length > 0 && (
        <section class="card stack">
          <h2>Tetris</h2>
          <Players players={players} />
        </section>
      )}
    </div>
  );
}
