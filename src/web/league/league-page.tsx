import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { map, retry, throwError, timer } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { isTransient } from '../../client/retry.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { LeagueTable } from '../../projections/league/view.js';
import { Grants } from '../access/grants-page.js';
import { Reconnecting } from '../game/game-header.js';
import { useKeepingLeague } from '../receipts/keeping.js';
import { FailedPage } from '../shell/failed-page.js';
import { useTitle } from '../shell/navigation.js';
import { client } from '../shell/server.js';
import { operatorToken, secretaryToken } from '../shell/tokens.js';
import { Button } from '../ui/button.js';
import { Tabs } from '../ui/segments.js';
import { Loading } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { Explanation } from './explain/explanation.js';
import { League, leaguePath, weekTitle, type Tab } from './league.js';
import { LanesDisplay } from './night/lanes-display.js';
import { LanesPage } from './night/lanes-page.js';
import { ScoresPage, SecretaryOnly } from './night/scores-page.js';
import { LeagueAuditPage } from './office/league-audit.js';
import { RecordPage } from './office/record-page.js';
import { SchedulePage } from './office/schedule-page.js';
import { TeamsPage } from './office/teams-page.js';
import { ShareLeague } from './share-league.js';
import { WeeklySheet } from './sheet/weekly-sheet.js';

const retryMs = 1000;

interface Props {
  readonly name: string;
  readonly tab: string | undefined;
  readonly query: URLSearchParams;
}

export function LeaguePage({ name, tab, query }: Props): VNode {
  const week = query.has('week') ? Number(query.get('week')) : undefined;
  const team = tab === 'lanes' || tab === 'display' ? (query.get('team') ?? undefined) : undefined;
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  // A display may be switched on before its server, with nobody there to reload it.
  const patiently = retry<LeagueTable>({
    delay: (error: unknown) =>
      error instanceof ScorebookError && isTransient(error) ? timer(retryMs) : throwError(() => error),
  });
  const { value, error } = useLatest(
    () =>
      client.watchLeague(name, { week, team }, { onConnection }).pipe(
        patiently,
        map(table => ({ table, team })),
      ),
    [name, week, team],
  );
  // One match's table has no standings, so it cannot stand in while the whole is on its way.
  const table = value?.team === team ? value?.table : undefined;
  if (error) return <FailedPage title="This league cannot be shown" error={error} />;
  if (!table) return <Loading what="the league" />;
  return (
    <>
      <Opened table={table} tab={tab} query={query} week={week} />
      {tab !== 'lanes' && tab !== 'display' && <Keeping table={table} connection={connection} />}
      <Reconnecting connection={connection} />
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
}

function Opened({ table, tab, query, week }: OpenedProps): VNode {
  const { name } = table;
  const [secretary, operator] = [useCurrent(secretaryToken(table.stream)), useCurrent(operatorToken)];
  const token = operator ?? secretary ?? undefined;
  const [sharing, setSharing] = useState(false);
  useTitle(name);

  const team = query.get('team') ?? '';
  const pages: Readonly<Record<Tab, VNode>> = {
    schedule: <SchedulePage />,
    teams: <TeamsPage />,
    scores: <ScoresPage week={week} way={query.get('way')} />,
    record: <RecordPage />,
    audit: <LeagueAuditPage />,
    links: token ? <Grants league={name} token={token} /> : <SecretaryOnly />,
    lanes: <LanesPage week={week ?? table.week} team={team} />,
    display: <LanesDisplay team={team} />,
  };
  const current = Object.keys(pages).find(each => each === tab) as Tab | undefined;
  const links = [
    [leaguePath(name), 'Sheet'],
    [leaguePath(name, 'schedule'), 'Schedule'],
    [leaguePath(name, 'teams'), 'Teams'],
    ...(token ? [[leaguePath(name, 'scores'), 'Scores'] as const] : []),
    [leaguePath(name, 'record'), 'Record'],
    ...(token ? [[leaguePath(name, 'links'), 'Links'] as const] : []),
  ] as const;

  return (
    <League value={{ name, table, token }}>
      <div class="stack league">
        {current !== 'display' && current !== 'lanes' && (
          <header class="league-header">
            <div class="game-title">
              <h1>{name}</h1>
              {!current && <p class="quiet">{table.week > 0 ? weekTitle(table, table.week) : 'Before week 1'}</p>}
            </div>
            <Tabs label="League" links={links} current={leaguePath(name, current)} />
            <Button icon="share" label="Share" onClick={() => setSharing(true)} />
          </header>
        )}
        {current ? pages[current] : <WeeklySheet week={week} />}
      </div>
      <Explanation />
      {sharing && <ShareLeague onClose={() => setSharing(false)} />}
    </League>
  );
}
