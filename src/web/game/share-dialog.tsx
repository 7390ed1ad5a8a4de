import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameView } from '../../projections/projection.js';
import { SharedLink } from '../access/shared-link.js';
import { gamePath } from '../browser/navigation.js';
import { accessMode } from '../browser/server.js';
import { hostToken, operatorToken } from '../browser/tokens.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { Segments } from '../ui/segments.js';
import { useCurrent } from '../ui/use-latest.js';
import { usePresenter } from './presenter.js';
import { justReplaced, ReplaceLink } from './replace-link.js';

type Audience = 'spectators' | 'display' | 'host';

export function ShareDialog({ view, onClose }: { readonly view: GameView; readonly onClose: () => void }): VNode {
  const isReplaced = useCurrent(justReplaced) === view.game;
  const [audience, setAudience] = useState<Audience>(isReplaced ? 'host' : 'spectators');
  const [transparent, setTransparent] = useState(false);
  const [byPlace, setByPlace] = useState(false);
  // Never the operator's token, which opens every game.
  const token = useCurrent(hostToken(view.game));
  const role = usePresenter().words.host;
  const place = 'place' in view && typeof view.place === 'string' ? view.place : undefined;
  const display =
    place && byPlace
      ? `/display?place=${encodeURIComponent(place)}${transparent ? '&transparent' : ''}`
      : gamePath(view.game, 'display') + (transparent ? '?transparent' : '');
  const audiences: [Audience, string][] = [
    ['spectators', 'Spectators'],
    ['display', 'Big screen'],
  ];
  const isOperator = useCurrent(operatorToken) !== null;
  if (token || isOperator) audiences.push(['host', role]);
  // A dialog also closes when its page starts afresh, and must then come back with the new link.
  const isMounted = useRef(true);
  useLayoutEffect(() => () => void (isMounted.current = false), []);
  const close = (): void => {
    if (isMounted.current) justReplaced.next(undefined);
    onClose();
  };

  return (
    <Dialog title="Share this game" onClose={close}>
      <Segments label="Share with" options={audiences} value={audience} onChange={setAudience} />
      {audience === 'spectators' && (
        <>
          <p>
            {accessMode.value === 'private' ? 'Whoever can open' : 'Anyone with'} this link can watch live
            {view.status === 'waiting' && ', or take a free seat'}.
          </p>
          <SharedLink label="Spectator link" path={gamePath(view.game)} />
        </>
      )}
      {audience === 'display' && (
        <>
          <p>The game alone, filling a screen. It moves on to the next game by itself.</p>
          <SharedLink label="Display link" path={display} />
          <label class="check">
            <input type="checkbox" checked={transparent} onChange={() => setTransparent(!transparent)} />
            Transparent, for a stream overlay
          </label>
          {place && (
            <label class="check">
              <input type="checkbox" checked={byPlace} onChange={() => setByPlace(!byPlace)} />
              Show every game at {place}
            </label>
          )}
          <a class="button" href={display}>
            <Icon name="display" /> Open the display here
          </a>
        </>
      )}
      {audience === 'host' && token && (
        <>
          {isReplaced && (
            <p class="notice good" role="status">
              This is the new link. The old one no longer works.
            </p>
          )}
          <p class="notice caution">
            Scan this to carry on from a phone. Whoever has this link can change the game, so keep it from spectators.
          </p>
          <SharedLink label={`${role} link`} path={`${gamePath(view.game)}#host=${token}`} />
        </>
      )}
      {audience === 'host' && (token || isOperator) && (
        <div class="row apart">
          <p class="quiet small">{token ? 'Has it got into the wrong hands?' : 'Is it lost, or in the wrong hands?'}</p>
          <ReplaceLink game={view.game} />
        </div>
      )}
    </Dialog>
  );
}
