import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Command } from '../../games/kinds.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { SharedLink } from '../access/shared-link.js';
import { gamePath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { ownName, useOfficialToken, type Seat } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form } from '../ui/form.js';
import { Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { AddBot } from './add-bot.js';
import { KeyGuide } from './controls-dialog.js';
import { refusedNames, takeSeat } from './seating.js';
import { invitationPath } from './use-invitation.js';

interface Props {
  readonly view: TetrisView;
  readonly online: readonly string[] | undefined;
  readonly own: string | undefined;
  /** The seat that an invitation keeps for this tab. */
  readonly invited: Seat | undefined;
  /** Sends a command as the host, if this browser may. */
  readonly command: ((command: Command<'tetris'>) => void) | undefined;
}

export function Lobby({ view, online, own, invited, command }: Props): VNode {
  const { game, players, seats, awaited } = view;
  const open = openSeats(view);
  const token = useOfficialToken(game);
  const invitations = useLatest(
    async () => (token && view.invited.length > 0 ? client.invitations(game, { token }) : []),
    [game, token],
  );
  const remove = (name: string): VNode | undefined =>
    command && (
      <Button
        icon="close"
        look="plain"
        label={`Remove ${name}`}
        onClick={() => command({ type: 'LeaveMatch', player: name })}
      />
    );

  return (
    <div class="lobby">
      <section class="card stack">
        <div class="row apart">
          <h2>Players</h2>
          <p class="quiet small" role="status">
            {players.length} of {seats} joined
          </p>
        </div>
        {own === undefined && <Join view={view} invited={invited} />}
        <ol class="seats">
          {players.map(({ name }) => (
            <li key={name}>
              <strong>{name}</strong>
              {name === own && <span class="badge good">You</span>}
              {online && !online.includes(name) && <span class="badge">Offline</span>}
              {remove(name)}
            </li>
          ))}
          {awaited.map(name => (
            <li key={name} class="free">
              <span class="kept">
                <strong>{name}</strong>
                <small>Not ready yet</small>
              </span>
              <InviteButton game={game} seat={invitations.value?.find(({ player }) => player === name)} />
              {remove(name)}
            </li>
          ))}
          {Array.from({ length: open }, (_, index) => (
            <li key={index} class="free">
              Free seat
            </li>
          ))}
        </ol>
        <Problem error={invitations.error} />
        {command && (
          <div class="row">
            {open > 0 && <AddBot view={view} />}
            <Button icon="play" disabled={players.length === 0} onClick={() => command({ type: 'StartMatch' })}>
              Start now
            </Button>
          </div>
        )}
        <p class="quiet small">
          Play begins when the last seat is taken, or when the host says so.
          {command &&
            view.firstTo !== null &&
            ' Whoever misses a round stays in the set, and whoever you remove here is out of it. For a walkover, choose Award.'}
        </p>
        <KeyGuide hasHold={view.hasHold} mayPause={command !== undefined} />
      </section>
      <section class="card stack">
        <h2>{open > 0 ? 'Invite players' : 'Invite spectators'}</h2>
        <SharedLink label={open > 0 ? 'Invitation link' : 'Spectator link'} path={gamePath(game)} />
      </section>
    </div>
  );
}

/** The seats that anyone may take. */
export function openSeats({ seats, players, awaited }: TetrisView): number {
  return seats - players.length - awaited.length;
}

function Join({ view, invited }: Pick<Props, 'view' | 'invited'>): VNode {
  const { game, players, awaited } = view;
  const place = useRef<HTMLDivElement>(null);
  const [refused] = useState(refusedNames.get(game));
  useLayoutEffect(() => {
    if (refusedNames.delete(game)) place.current?.querySelector('form')?.requestSubmit();
  }, []);

  if (invited && [...awaited, ...players.map(({ name }) => name)].includes(invited.player)) {
    return <Form submit={`Join as ${invited.player}`} onSubmit={() => takeSeat(game, invited.player, invited.token)} />;
  }
  if (openSeats(view) === 0) {
    return <p class="notice">Every seat is kept for a player with a link of their own. You can watch from here.</p>;
  }
  const offered = players.some(({ name }) => name === ownName.value) ? '' : ownName.value;
  return (
    <div class="inline-form" ref={place}>
      <Form submit="Join the match" onSubmit={({ text }) => takeSeat(game, text('player') ?? '')}>
        <Field label="Your name" name="player" required defaultValue={refused ?? offered} />
      </Form>
    </div>
  );
}

function InviteButton({ game, seat }: { readonly game: string; readonly seat: Seat | undefined }): VNode | null {
  const [open, setOpen] = useState(false);
  if (!seat) return null;
  const label = `Link for ${seat.player}`;
  return (
    <>
      <button type="button" class="button" aria-label={label} onClick={() => setOpen(true)}>
        Link
      </button>
      {open && (
        <Dialog title={`Invite ${seat.player}`} onClose={() => setOpen(false)}>
          <p>Whoever has this link can play as {seat.player}, so send it to nobody else.</p>
          <SharedLink label={label} path={invitationPath(game, seat.token)} />
        </Dialog>
      )}
    </>
  );
}
