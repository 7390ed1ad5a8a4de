import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ConnectionState } from '../../client/index.js';
import type { GameView } from '../../projections/projection.js';
import { gamePath, useTitle } from '../browser/navigation.js';
import { SeriesBar } from '../series/bar.js';
import { Button } from '../ui/button.js';
import { Tabs } from '../ui/segments.js';
import { Problem } from '../ui/states.js';
import { reconnections } from '../ui/use-action.js';
import { HideButton, useLeavingIfHidden } from './hiding.js';
import { useHeading, usePresenter } from './presenter.js';
import { justReplaced } from './replace-link.js';
import { ShareDialog } from './share-dialog.js';
import { StatusBadges } from './status-badge.js';
import { useKeeping } from './use-keeping.js';

interface Props {
  readonly view: GameView;
  readonly tab?: 'replay' | 'audit';
  readonly connection: ConnectionState;
  /** Why the game can no longer be followed. */
  readonly error: unknown;
  /** In place of sharing the game. */
  readonly onShare?: (() => void) | undefined;
}

export function GameHeader({ view, tab, connection, error, onShare }: Props): VNode {
  const [sharing, setSharing] = useState(justReplaced.value === view.game);
  const { title, particulars } = useHeading(view);
  const { words } = usePresenter();
  const tabs = [
    [gamePath(view.game), words.tab],
    [gamePath(view.game, 'replay'), 'Replay'],
    [gamePath(view.game, 'audit'), 'Audit'],
  ] as const;
  useTitle(title);
  useKeeping(view, connection);
  useLeavingIfHidden(error);

  return (
    <>
      <header class="game-header">
        <div class="game-title">
          <h1>{title}</h1>
          <p class="row quiet small">
            <StatusBadges
              status={view.status}
              date={'playedOn' in view && typeof view.playedOn === 'string' ? view.playedOn : view.at.slice(0, 10)}
              openDisputes={view.disputes.filter(({ status }) => status === 'open').length}
            />
            <span>{particulars}</span>
          </p>
        </div>
        <div class="game-tabs unprinted">
          <Tabs label="This game" links={tabs} current={gamePath(view.game, tab)} />
          <Button icon="share" onClick={onShare ?? (() => setSharing(true))}>
            Share
          </Button>
          <HideButton game={view.game} />
        </div>
      </header>
      <SeriesBar game={view.game} tab={tab} />
      <Reconnecting connection={connection} />
      <Problem error={error} />
      {sharing && <ShareDialog view={view} onClose={() => setSharing(false)} />}
    </>
  );
}

export function Reconnecting({ connection }: Pick<Props, 'connection'>): VNode {
  useEffect(() => {
    if (connection === 'open') reconnections.next();
  }, [connection]);
  return (
    <div class="reconnecting" role="status">
      {connection === 'reconnecting' && (
        <p>
          <span class="spinner" /> Connection lost. Reconnecting…
        </p>
      )}
    </div>
  );
}
