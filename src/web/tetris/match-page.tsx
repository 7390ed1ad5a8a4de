import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Command } from '../../games/kinds.js';
import { hasEnded } from '../../domain/history.js';
import { isSolo } from '../../projections/tetris/round.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { botFailures, wakeBots } from '../bots/bots.js';
import { client } from '../browser/server.js';
import { browserSeats, tabSeat, useOfficialToken } from '../browser/tokens.js';
import { Abandon } from '../game/abandon.js';
import { GameHeader } from '../game/game-header.js';
import { usePresenter } from '../game/presenter.js';
import { useFollowed } from '../game/use-followed.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { formatNames } from '../ui/wording.js';
import { Arena } from './arena.js';
import { Award, Rulings } from './award.js';
import { ControlsButton } from './controls-dialog.js';
import { Gallery } from './gallery.js';
import { HostControls, PauseButton } from './host-controls.js';
import { Leave } from './leave.js';
import { Lobby } from './lobby.js';
import { Removal } from './removal.js';
import { Restart } from './restart.js';
import { Results } from './results.js';
import { useInvitation } from './use-invitation.js';
import { useMatch, type LiveMatch } from './use-match.js';
import { useLateKeys } from './use-match-keys.js';

export function MatchPage({ first }: { readonly first: TetrisView }): VNode {
  return hasEnded(first.status) ? <PastMatch first={first} /> : <PresentMatch first={first} />;
}

/** Needs only the newest view, and not the whole history that a seat folds. */
function PastMatch({ first }: { readonly first: TetrisView }): VNode {
  return <Match {...useFollowed(first)} online={undefined} />;
}

function PresentMatch({ first }: { readonly first: TetrisView }): VNode {
  useEffect(() => wakeBots(first.game), [first.game]);
  const live = useMatch(first);
  const botFailure = useLatest(() => botFailures, []).value;
  return <Match {...live} error={live.error ?? botFailure} />;
}

function Match(live: LiveMatch): VNode {
  const { view, online } = live;
  const { game, status } = view;
  const seat = useCurrent(tabSeat(game));
  const own = view.players.find(({ name }) => name === seat?.player);
  const token = useOfficialToken(game);
  const { run, error } = useAction();
  const send = (command: Command<'tetris'>): void => run(() => client.send(game, command, { token }));
  const command = token === undefined ? undefined : send;
  const underWay = status === 'playing' || status === 'paused';
  const playing = own && !own.out && !hasEnded(status);
  const invitation = useInvitation(view);
  const kept = useCurrent(browserSeats(game)).find(({ player }) => view.awaited.includes(player));
  useLateKeys(own !== undefined && hasEnded(status));
  useClearView(view, playing ?? false);

  return (
    <div class="stack">
      <GameHeader {...live} />
      <p class="unseen" role="status">
        {announcement(view, own, usePresenter().headline(view))}
      </p>
      {status === 'abandoned' && <p class="notice">This match was abandoned: {view.abandonedFor}</p>}
      {status === 'over' && <Rulings view={view} />}
      <Removal view={view} own={own} />
      {!own && invitation.problem && <Problem error={new Error(invitation.problem)} />}
      {status === 'over' && <Results view={view} own={own?.name} />}
      {!own && !hasEnded(status) && <SeatsToResume view={view} online={online} />}
      {status === 'waiting' && (
        <Lobby view={view} online={online} own={own?.name} invited={invitation.seat ?? kept} command={command} />
      )}
      {underWay && own && <Arena {...live} own={own} mayPause={command !== undefined} />}
      {(hasEnded(status) || (underWay && !own)) && (
        <Gallery view={view} online={online && underWay ? online : undefined} />
      )}
      <Problem error={error} />
      <div class="row match-tools">
        <div class="quick-tools">
          {underWay && command && <PauseButton view={view} command={command} />}
          {underWay && own && seat && isSolo(view) && <Restart view={view} seat={seat} />}
        </div>
        {underWay && command && <HostControls view={view} own={own?.name} command={command} />}
        {(own || status === 'waiting') && <ControlsButton />}
        {playing && seat && <Leave game={game} seat={seat} />}
        {token && <Award view={view} token={token} />}
        {token && <Abandon view={view} token={token} />}
      </div>
    </div>
  );
}

/** Closes whichever dialog is open when play begins, and a player's also when it resumes. */
function useClearView({ status }: TetrisView, playing: boolean): void {
  const before = useRef(status);
  useLayoutEffect(() => {
    if (status === 'playing' && (playing || before.current === 'waiting')) {
      document.querySelector<HTMLDialogElement>('dialog[open]')?.close();
    }
    before.current = status;
  }, [status]);
}

/** Seats that were taken from this browser, and that no tab is playing. */
function SeatsToResume({ view, online }: Pick<LiveMatch, 'view' | 'online'>): VNode[] {
  return useCurrent(browserSeats(view.game))
    .filter(({ player }) => online?.includes(player) === false)
    .filter(({ player }) => view.players.some(({ name, out }) => name === player && !out))
    .map(seat => (
      <div key={seat.player} class="notice caution row apart">
        You joined as {seat.player} in another tab, which is no longer connected.
        <Button onClick={() => tabSeat(view.game).next(seat)}>Take that seat here</Button>
      </div>
    ));
}

function announcement(view: TetrisView, own: PlayerView | undefined, headline: string): string {
  if (view.status === 'over') return `The match is over. ${headline}.`;
  if (view.wait?.players.length) return `Waiting for ${formatNames(view.wait.players)} to reconnect.`;
  if (view.wait) return 'Play is about to resume.';
  if (view.status !== 'playing') return `The match is ${view.status}.`;
  if (view.startsInMs > 0) return `Starting in ${Math.ceil(view.startsInMs / 1000)}.`;
  if (own?.out) return own.out === 'finished' ? 'You have finished.' : 'You are out.';
  return own ? `Play. ${own.lines} lines.` : 'The match is under way.';
}
