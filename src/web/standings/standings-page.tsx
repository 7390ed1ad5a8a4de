import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { map } from 'rxjs';
import { parseTime } from '../../io/times.js';
import type { StandingsFilter } from '../../projections/filters.js';
import { count } from '../../projections/count.js';
import { DownloadLink } from '../browser/download-link.js';
import { amendAddress, searchOf, useTitle } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { UnreadableTime } from '../past/no-such-moment.js';
import { PastTimeline } from '../past/past-timeline.js';
import { useMoments } from '../past/use-moments.js';
import { Bests } from '../tetris/bests.js';
import { classes } from '../ui/button.js';
import { answersOf, Field } from '../ui/form.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { useLive } from '../ui/use-live.js';
import { standingsFor } from './asking.js';
import { StandingsPlaces } from './places.js';
import { StandingsRecord } from './record.js';
import { bowlerColumns, Bowlers, Players } from './tables.js';

/** The leagues that are offered are those of so many recent games. Any other can be typed. */
const recentGames = 500;
const filterNames = ['league', 'from', 'to', 'basis', 'percentage'];
const usualPercentage = '90';
const ranges = { basis: [1, 300], percentage: [0, 100] } as const;

export function StandingsPage({ query }: { readonly query: URLSearchParams }): VNode {
  const time = query.get('asOf');
  const asOf = parseTime(time ?? '');
  useTitle('Standings');
  return time !== null && asOf === undefined ? <UnreadableTime text={time} /> : <Tables query={query} asOf={asOf} />;
}

function Tables({ query, asOf }: { readonly query: URLSearchParams; readonly asOf: string | undefined }): VNode {
  const wanted = { ...filterIn(query), asOf };
  const typed = (name: string): string | undefined => query.get(name) ?? undefined;
  const { value, error } = useLive(
    following => standingsFor(wanted, following).pipe(map(standings => ({ standings, filter: wanted }))),
    [searchOf(wanted)],
  );
  // All that goes with the tables is of their time, though those of another may be on their way.
  const { standings, filter = wanted } = value ?? {};
  const isOutdated = filter.asOf !== asOf;
  const present = filter.asOf === undefined ? standings : undefined;
  const moments = useMoments(() => client.standingsMoments({ league: wanted.league }), wanted.league ?? '', present);
  const recent = useLatest(() => client.list({ limit: recentGames }), []).value ?? [];
  const leagues = [...new Set(recent.flatMap(({ league }) => league ?? []))];
  const { bowlers = [], players = [], unreadable = [] } = standings ?? {};

  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    // A link or the back button has changed the address, and not the form.
    if (form.current && searchIn(form.current, typed('asOf')) !== location.search) form.current.reset();
  }, [query]);

  return (
    <div class="stack standings">
      <header class="row apart">
        <h1>Standings</h1>
        <DownloadLink path={`/api/standings${searchOf({ ...wanted, format: 'csv' })}`} name="standings.csv">
          Export as CSV
        </DownloadLink>
      </header>
      <form
        ref={form}
        class="fields standings-filters unprinted"
        aria-label="Filters"
        onChange={event => amendAddress(`/standings${searchIn(event.currentTarget, asOf)}`)}
      >
        <Field label="League" name="league" list="leagues" placeholder="All leagues" defaultValue={wanted.league} />
        <Field label="From" name="from" type="date" max="9999-12-31" defaultValue={wanted.from} />
        <Field label="To" name="to" type="date" max="9999-12-31" defaultValue={wanted.to} />
        <WholeField label="Handicap basis" name="basis" placeholder="Such as 220" typed={typed('basis')} />
        <WholeField label="Percentage" name="percentage" placeholder={usualPercentage} typed={typed('percentage')} />
        <datalist id="leagues">
          {leagues.map(league => (
            <option key={league} value={league} />
          ))}
        </datalist>
      </form>
      <PastTimeline asOf={asOf} moments={moments} />
      <Problem error={error} />
      <div class={classes('stack', isOutdated && 'outdated')} aria-busy={isOutdated}>
        {unreadable.length > 0 && (
          <p class="notice caution">{count(unreadable.length, 'game')} could not be read, and may be missing here.</p>
        )}
        {!standings && !error && <Loading what="the standings" />}
        {standings && bowlers.length + players.length === 0 && (
          <Blank
            icon="trophy"
            title={filter.asOf === undefined ? 'No finished games here' : 'No game had finished by then'}
          >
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
        {standings && <StandingsPlaces filter={filter} />}
        <StandingsRecord moments={moments.all ?? []} asOf={filter.asOf} onOpen={moments.freshen} />
      </div>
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

function searchIn(form: HTMLFormElement, asOf: string | undefined): string {
  const [league, from, to, basis, percentage] = filterNames.map(answersOf(form).text);
  return searchOf({ league, from, to, basis, percentage: percentage ?? (basis && usualPercentage), asOf });
}
