import type { Seat } from '../../client/index.js';
import type { Input, Move } from '../../domain/tetris/commands.js';
import { playerNamed, type Match } from '../../domain/tetris/match.js';
import { predict } from '../../domain/tetris/predict.js';

type Line = Pick<Seat<'tetris'>, 'player' | 'pending' | 'roundTripMs' | 'time' | 'send'>;

/** A clock that steps back by less than this is waited for. A longer step is a pause or an outage, and is followed. */
const jitterMs = 250;

/**
 * A player's own stone, ahead of the server. Nothing is patched when the server answers: every frame is predicted
 * afresh from the confirmed match and the inputs still on their way, so a wrong guess lasts one round trip at most.
 */
export class Pilot {
  #time = 0;

  constructor(
    private readonly seat: Line,
    private readonly onRefusal: (error: unknown) => void,
  ) {}

  foresee(confirmed: Match): Match {
    return this.#predict(confirmed, this.#now(confirmed));
  }

  /** Sends a move, unless it would do nothing, as against a wall. Tells whether it was sent. */
  steer(confirmed: Match, move: Move): boolean {
    const player = this.seat.player ?? '';
    const time = this.#now(confirmed);
    const before = playerNamed(this.#predict(confirmed, time), player);
    if (!before?.falling) return false;

    const input: Input = { ...move, player, stone: before.number, time };
    const after = playerNamed(this.#predict(confirmed, time, input), player);
    if (after?.number === before.number && JSON.stringify(after.falling) === JSON.stringify(before.falling))
      return false;
    this.seat.send(input).catch(this.onRefusal);
    return true;
  }

  #predict(confirmed: Match, time: number, ...more: readonly Input[]): Match {
    const pending = this.seat.pending.filter((command): command is Input => 'stone' in command);
    return predict(confirmed, this.seat.player ?? '', [...pending, ...more], time);
  }

  /**
   * The played time at which a key pressed now will count. The rules let an input date back by `trailMs`, half of which
   * is kept for jitter. What is left of the way to the server is made up by running ahead of it.
   */
  #now({ rules, status }: Match): number {
    const lead = status === 'playing' ? Math.max(0, ((this.seat.roundTripMs ?? 0) - rules.trailMs) / 2) : 0;
    const time = this.seat.time() + Math.round(Math.min(lead, jitterMs));
    if (time > this.#time || time < this.#time - jitterMs) this.#time = time;
    return this.#time;
  }
}
