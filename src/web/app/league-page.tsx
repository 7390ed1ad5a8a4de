import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { defer, map, type Observable } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { parseTime } from '../../io/times.js';
import type { LeagueTable } from '../../projections/league/view.js';
import { Grants } from '../access/grants-page.js';
import { LeagueAuditPage } from '../audit/league-audit-page.js';
import { FailedPage } from '../browser/failed-page.js';
import { leaguePath, useTitle, type LeagueTab } from '../browser/navigation.js';
import { throughOutages } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { operatorToken, secretaryToken } from '../browser/tokens.js';
import { Reconnecting } from '../game/game-header.js';
import { useKeepingLeague } from '../keeper/keeping.js';
import { Explanation } from '../league/explain/explanation.js';
import { League, weekTitle, type Beside } from '../league/league.js';
import { LanesDisplay } from '../league/night/lanes-display.js';
import { LanesPage } from '../league/night/lanes-page.js';
import { ScoresPage, SecretaryOnly } from '../league/night/scores-page.js';
import { RecordPage } from '../league/office/record-page.js';
import { SchedulePage } from '../league/office/schedule-page.js';
import { TeamsPage } from '../league/office/teams-page.js';
import { LeagueTimeline, NotThen } from '../league/past.js';
import { ShareLeague } from '../league/share-league.js';
import { WeeklySheet } from '../league/sheet/weekly-sheet.js';
import { UnreadableTime } from '../past/no-such-moment.js';
import { Button, classes } from '../ui/button.js';
import { Tabs } from '../ui/segments.js';
import { Loading } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

interface Props {
  readonly name: string;
  readonly tab: string | undefined;
  readonly query: URLSearchParams;
}

export function LeaguePage(props: Props): VNode {
  const time = hasPast(props.tab) ? props.query.get('asOf') : null;
  const asOf = parseTime(time ?? '');
  return time !== null && asOf === undefined ? <UnreadableTime text={time} /> : <Followed {...props} asOf={asOf} />;
}

/** The other pages are for acting, for the night that is being bowled, or for the audit of all that there is. */
function hasPast(tab: string | undefined): boolean {
  return !tab || ['schedule', 'teams', 'record'].includes(tab);
}

function besideIn(query: URLSearchParams): Beside | undefined {
  const [before, after] = [query.get('before'), query.get('after')];
  if (before !== null) return { before };
  return after === null ? undefined : { after };
}

function Followed({ name, tab, query, asOf }: Props & { readonly asOf: string | undefined }): VNode {
  const week = query.has('week') ? Number(query.get('week')) : undefined;
  const team = tab === 'lanes' || tab === 'display' ? (query.get('team') ?? undefined) : undefined;
  const beside = asOf === undefined ? undefined : besideIn(query);
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  const tables = (): Observable<LeagueTable> =>
    asOf === undefined
      ? client.watchLeague(name, { week, team }, { onConnection })
      : defer(() => client.league(name, { week, ...(beside ?? { asOf }) }));
  const { value, error } = useLatest(
    () =>
      tables().pipe(
        throughOutages(),
        map(table => ({ table, team, asOf, beside })),
      ),
    [name, week, team, asOf, JSON.stringify(beside)],
  );
  if (error && asOf !== undefined) return <NotThen name={name} asOf={asOf} error={error} />;
  if (error) return <FailedPage title="This league cannot be shown" error={error} />;
  // One match's table has no standings, so it cannot stand in while the whole is on its way. Nor does anyone act on the past.
  if (!value || value.team !== team || (value.asOf !== undefined && !hasPast(tab)))
    return <Loading what="the league" />;
  const isLive = asOf === undefined && value.asOf === undefined;
  return (
    <>
      <Opened
        table={value.table}
        tab={tab}
        query={query}
        week={week}
        asOf={value.asOf}
        beside={value.beside}
        wanted={asOf}
      />
      {isLive && tab !== 'lanes' && tab !== 'display' && <Keeping table={value.table} connection={connection} />}
      {isLive && <Reconnecting connection={connection} />}
    </>
  );
}

/** A lane's pages keep their own games instead. */
function Keeping({ table, connection }: { readonly table: LeagueTable; readonly connection: ConnectionState }): null {
  useKeepingLeague(table, connection);
  return null;
}

interface OpenedProps extends Omit<Props, 'name'> {
  readonly table: LeagueTable;
  readonly week: number | undefined;
  /** The time of the table. */
  readonly asOf: string | undefined;
  readonly beside: Beside | undefined;
  /** The time in the address, whose table may still be on its way. */
  readonly wanted: string | undefined;
}

function Opened({ table, tab, query, week, asOf, beside, wanted }: OpenedProps): VNode {
  const { name } = table;
  const [secretary, operator] = [useCurrent(secretaryToken(table.stream)), useCurrent(operatorToken)];
  const token = (asOf ?? wanted) === undefined ? (operator ?? secretary ?? undefined) : undefined;
  const [sharing, setSharing] = useState(false);
  useTitle(name);

  const team = query.get('team') ?? '';
  const pages: Readonly<Record<LeagueTab, VNode>> = {
    schedule: <SchedulePage />,
    teams: <TeamsPage />,
    scores: <ScoresPage week={week} way={query.get('way')} />,
    record: <RecordPage />,
    audit: <LeagueAuditPage />,
    links: token ? <Grants league={name} token={token} /> : <SecretaryOnly />,
    lanes: <LanesPage week={week ?? table.week} team={team} />,
    display: <LanesDisplay team={team} />,
  };
  const current = Object.keys(pages).find(each => each === tab) as LeagueTab | undefined;
  const pathTo = (to?: LeagueTab): string => leaguePath(name, to, { asOf: wanted, ...(wanted && besideIn(query)) });
  const links = [
    [pathTo(), 'Sheet'],
    [pathTo('schedule'), 'Schedule'],
    [pathTo('teams'), 'Teams'],
    ...(token ? [[pathTo('scores'), 'Scores'] as const] : []),
    [pathTo('record'), 'Record'],
    ...(token ? [[pathTo('links'), 'Links'] as const] : []),
  ] as const;

  return (
    <League value={{ name, table, token, asOf, beside }}>
      <div class="stack league">
        {current !== 'display' && current !== 'lanes' && (
          <header class="league-header">
            <div class="game-title">
              <h1>{name}</h1>
              {!current && <p class="quiet">{table.week > 0 ? weekTitle(table, table.week) : 'Before week 1'}</p>}
            </div>
            <Tabs label="League" links={links} current={pathTo(current)} />
            <Button icon="share" label="Share" onClick={() => setSharing(true)} />
          </header>
        )}
        {hasPast(tab) && <LeagueTimeline asOf={wanted} />}
        <div class={classes('stack', asOf !== wanted && 'outdated')} aria-busy={asOf !== wanted}>
          {current ? pages[current] : <WeeklySheet week={week} />}
        </div>
      </div>
      <Explanation />
      {sharing && <ShareLeague onClose={() => setSharing(false)} />}
    </League>
  );
}
