import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StandingsFilter } from '../../projections/read-models/filters.js';
import { count } from '../../projections/count.js';
import { DownloadLink } from '../shell/download-link.js';
import { amendAddress, searchOf, useTitle } from '../shell/navigation.js';
import { client } from '../shell/server.js';
import { Bests } from '../tetris/bests.js';
import { answersOf, Field } from '../ui/form.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { useLive } from '../ui/use-live.js';
import { bowlerColumns, Bowlers, Players } from './tables.js';

/** The leagues that are offered are those of so many recent games. Any other can be typed. */
const recentGames = 500;
const filterNames = ['league', 'from', 'to', 'basis', 'percentage'];
const usualPercentage = '90';
const ranges = { basis: [1, 300], percentage: [0, 100] } as const;

export function StandingsPage({ query }: { readonly query: URLSearchParams }): VNode {
  const filter = filterIn(query);
  const typed = (name: string): string | undefined => query.get(name) ?? undefined;
  const { value: standings, error } = useLive(
    following => client.watchStandings(filter, following),
    [searchOf(filter)],
  );
  const recent = useLatest(() => client.list({ limit: recentGames }), []).value ?? [];
  const leagues = [...new Set(recent.flatMap(({ league }) => league ?? []))];
  const { bowlers = [], players = [], unreadable = [] } = standings ?? {};
  useTitle('Standings');

  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    // A link or the back button has changed the address, and not the form.
    if (form.current && searchIn(form.current) !== location.search) form.current.reset();
  }, [query]);

  return (
    <div class="stack standings">
      <header class="row apart">
        <h1>Standings</h1>
        <DownloadLink path={`/api/standings${searchOf({ ...filter, format: 'csv' })}`} name="standings.csv">
          Export as CSV
        </DownloadLink>
      </header>
      <form
        ref={form}
        class="fields standings-filters unprinted"
        aria-label="Filters"
        onChange={event => amendAddress(`/standings${searchIn(event.currentTarget)}`)}
      >
        <Field label="League" name="league" list="leagues" placeholder="All leagues" defaultValue={filter.league} />
        <Field label="From" name="from" type="date" max="9999-12-31" defaultValue={filter.from} />
        <Field label="To" name="to" type="date" max="9999-12-31" defaultValue={filter.to} />
        <WholeField label="Handicap basis" name="basis" placeholder="Such as 220" typed={typed('basis')} />
        <WholeField label="Percentage" name="percentage" placeholder={usualPercentage} typed={typed('percentage')} />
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
          <Bests players={players} />
        </section>
      )}
    </div>
  );
}

interface WholeProps {
  readonly label: string;
  readonly name: keyof typeof ranges;
  readonly placeholder: string;
  readonly typed: string | undefined;
}

function WholeField({ typed, ...field }: WholeProps): VNode {
  const [least, most] = ranges[field.name];
  const isWrong = typed !== undefined && wholeIn(field.name, typed) === undefined;
  const hint = isWrong ? `Give a whole number from ${least} to ${most}.` : undefined;
  return <Field {...field} inputMode="numeric" defaultValue={typed} aria-invalid={isWrong} hint={hint} />;
}

function wholeIn(name: keyof typeof ranges, text = ''): number | undefined {
  const [least, most] = ranges[name];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}

/** The filters are kept in the address, so that a league's table has a link and is still there after going back. */
function filterIn(query: URLSearchParams): StandingsFilter {
  const [league, from, to, basis, percentage] = filterNames.map(name => query.get(name) ?? undefined);
  const handicap = { basis: wholeIn('basis', basis), percentage: wholeIn('percentage', percentage ?? usualPercentage) };
  return { league, from, to, ...(handicap.basis !== undefined && handicap.percentage !== undefined && handicap) };
}

function searchIn(form: HTMLFormElement): string {
  const [league, from, to, basis, percentage] = filterNames.map(answersOf(form).text);
  return searchOf({ league, from, to, basis, percentage: percentage ?? (basis && usualPercentage) });
}
