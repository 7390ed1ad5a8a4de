import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { of, type Observable } from 'rxjs';
import type { ConnectionState } from '../../../client/index.js';
import type { BowlingView } from '../../../projections/bowling/view.js';
import type { MatchResult } from '../../../projections/league/view.js';
import { asCounted } from '../../bowling/as-counted.js';
import { bowling } from '../../bowling/presenter.js';
import { Scoreboard } from '../../bowling/scoreboard.js';
import { leaguePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { Presenting } from '../../game/presenter.js';
import { useKeeping } from '../../game/use-keeping.js';
import { Icon } from '../../ui/icon.js';
import { useLatest } from '../../ui/use-latest.js';
import { matchTitle, useLeague, weekTitle } from '../league.js';
import { MatchScore } from '../sheet/match-score.js';
import { latestGame } from './lanes-page.js';

/** For a screen: one team's match from game to game, or with no team the totals of all the week's matches. */
export function LanesDisplay({ team }: { readonly team: string }): VNode {
  const { name, table } = useLeague();
  const match = team ? table.matches[0] : undefined;
  const game = match && latestGame(match).game;
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  const view = useLatest(
    () => (game ? (client.watch(game, { onConnection }) as Observable<BowlingView>) : of(undefined)),
    [game],
  ).value;
  const matches = match ? [match] : table.matches;
  const across = Math.ceil(Math.sqrt(matches.length / 2));
  useLayoutEffect(() => {
    document.documentElement.dataset.display = 'solid';
    return () => document.documentElement.removeAttribute('data-display');
  }, []);

  return (
    <div
      class="display league-display"
      style={{
        '--people': (view?.bowlers.length ?? 0) * 1.2,
        '--across': across,
        '--down': view ? 5 : Math.ceil(matches.length / across),
      }}
    >
      <header>
        <h1 class="clipped">{match ? matchTitle(match) : name}</h1>
        <p>
          {[match && name, weekTitle(table, table.week), view?.gameNumber && `Game ${view.gameNumber}`]
            .filter(Boolean)
            .join(' · ')}
        </p>
      </header>
      <div class="display-matches" inert>
        {matches.map(each => (
          <div key={each.teams[0]} class="screen lanes-score">
            <MatchScore match={each} />
          </div>
        ))}
      </div>
      {view && match && (
        <Presenting value={bowling}>
          <KeptBoard key={view.game} view={view} match={match} connection={connection} />
        </Presenting>
      )}
      <div class="display-tools row">
        <a class="button" href={leaguePath(name)}>
          <Icon name="back" /> Leave the display
        </a>
      </div>
    </div>
  );
}

interface BoardProps {
  readonly view: BowlingView;
  readonly match: MatchResult;
  readonly connection: ConnectionState;
}

function KeptBoard({ view, match, connection }: BoardProps): VNode {
  useKeeping(view, connection);
  return <Scoreboard view={asCounted(view, match)} />;
}
