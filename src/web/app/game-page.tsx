import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isTransient } from '../../client/retry.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { AuditPage } from '../audit/audit-page.js';
import { FailedPage } from '../browser/failed-page.js';
import { client } from '../browser/server.js';
import { DisplayPage } from '../display/display-page.js';
import { HiddenGame, isHidden, OnHidden } from '../game/hiding.js';
import { Presenting } from '../game/presenter.js';
import { presenterOf } from '../kinds/kinds.js';
import { ReplayPage } from '../replay/replay-page.js';
import { SeriesPage } from '../series/series-page.js';
import { RoundNotice } from '../tetris/round-notice.js';
import { Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { DamagedGame } from './damaged-game.js';

const retryMs = 1000;

interface Props {
  readonly game: string;
  readonly tab: string | undefined;
  readonly query: URLSearchParams;
}

export function GamePage({ game, tab, query }: Props): VNode {
  const [tries, setTries] = useState(0);
  const [hidden, setHidden] = useState<string>();
  const { value: first, error } = useLatest(() => client.view(game), [game, tries]);
  const failure = error instanceof ScorebookError ? error : undefined;
  const passing = failure !== undefined && isTransient(failure);
  // A display may be switched on before its server, with nobody there to reload it.
  useEffect(() => {
    const timer = passing ? setTimeout(() => setTries(tries + 1), retryMs) : undefined;
    return () => clearTimeout(timer);
  }, [error]);

  if (failure?.code === 'history.damaged') return <DamagedGame game={game} tab={tab} at={query.get('at')} />;
  if (hidden === game || isHidden(error)) return <HiddenGame game={game} />;
  if (error) {
    const title = passing ? 'Waiting for the server' : 'This game cannot be shown';
    return <FailedPage title={title} error={error} />;
  }
  if (!first) return <Loading what="the game" />;
  if (tab === 'display') return <DisplayPage game={game} transparent={query.has('transparent')} />;

  const presenter = presenterOf(first.kind);
  const tabs = new Map([
    ['replay', <ReplayPage first={first} at={query.get('at')} />],
    ['audit', <AuditPage first={first} />],
  ]);
  return (
    <Presenting value={presenter}>
      <OnHidden value={() => setHidden(game)}>
        <SeriesPage game={game} follows={!tabs.has(tab ?? '')}>
          {first.kind === 'tetris' && <RoundNotice game={game} isLive={!tabs.has(tab ?? '')} />}
          {tabs.get(tab ?? '') ?? <presenter.Page first={first} />}
        </SeriesPage>
      </OnHidden>
    </Presenting>
  );
}
