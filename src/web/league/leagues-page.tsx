import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../projections/count.js';
import { leaguePath, useTitle } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { Button } from '../ui/button.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { NewLeagueDialog } from './new-league.js';

export function LeaguesPage(): VNode {
  const { value: leagues, error } = useLatest(() => client.leagues.list(), []);
  const [starting, setStarting] = useState(false);
  useTitle('Leagues');
  return (
    <div class="stack">
      <header class="row apart">
        <h1>Leagues</h1>
        <Button icon="plus" look="primary" onClick={() => setStarting(true)}>
          Start a league
        </Button>
      </header>
      <Problem error={error} />
      {!leagues && !error && <Loading what="the leagues" />}
      {leagues?.length === 0 && (
        <Blank icon="trophy" title="No leagues yet">
          <p>
            A league keeps teams, a schedule, averages, handicaps and points. All its figures come from its games, so a
            corrected score reaches every week after it.
          </p>
        </Blank>
      )}
      <ul class="league-list">
        {leagues?.map(({ name, teams, week, problem }) => (
          <li key={name}>
            <a class="card" href={leaguePath(name)}>
              <strong>{name}</strong>
              <span class="quiet">
                {problem ?? `${count(teams, 'team')} · ${week > 0 ? `after week ${week}` : 'not begun'}`}
              </span>
            </a>
          </li>
        ))}
      </ul>
      {starting && <NewLeagueDialog onClose={() => setStarting(false)} />}
    </div>
  );
}
