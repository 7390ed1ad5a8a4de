import { useEffect } from 'preact/hooks';
import { hasCode } from '../../errors/scorebook-error.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { gamePath } from '../browser/navigation.js';
import { untilAnswered } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { invitation, keepSeat, tabSeat, type Seat } from '../browser/tokens.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

interface Invited {
  /** The seat that is kept for whoever opened this tab. */
  readonly seat?: Seat;
  readonly problem?: string;
}

/** The token travels in the fragment, which a browser never sends to a server. */
export function invitationPath(game: string, token: string): string {
  return `${gamePath(game)}#invite=${token}`;
}

/** The invitation by which this tab was opened. If its player has joined already, as on another device, it plays on. */
export function useInvitation({ game, players }: TetrisView): Invited {
  const token = useCurrent(invitation(game));
  const { value: seat, error } = useLatest(() => untilAnswered(() => seatFor(game, token)), [game, token]);
  const joined = players.some(({ name }) => name === seat?.player);
  useEffect(() => {
    if (seat && joined && !tabSeat(game).value) keepSeat(game, seat);
  }, [seat]);

  if (error === undefined) return { seat };
  return {
    problem: hasCode(error, 'access.forbidden')
      ? 'This invitation no longer holds: the seat was given up, or play began without you.'
      : 'This invitation link does not work. It may be cut short or revoked, so ask the host for it again.',
  };
}

async function seatFor(game: string, token: string | null): Promise<Seat | undefined> {
  if (token === null) return undefined;
  const { player, token: own } = await client.access({ token, game });
  return player === null ? undefined : { player, token: own };
}
