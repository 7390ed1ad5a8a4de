import type { Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';

type Position = Pick<Recorded, 'revision' | 'hash'>;

/**
 * A follower's place in one game's events. Each new connection asks for the last event again, which shows whether the
 * server still has the history that the follower has folded. After a restore it may not.
 */
export class Resuming {
  #last: Position | undefined;

  constructor(private readonly from = -1) {}

  /** What a hello is to ask for. */
  get after(): number {
    return this.#last ? this.#last.revision - 1 : this.from;
  }

  /** Throws if the server's game ends before the follower's does. */
  requireReach({ game, revision }: Pick<Recorded, 'game' | 'revision'>): void {
    if (this.#last && revision < this.#last.revision) throw wentBack(game);
  }

  /** The events that are new. It throws if the repeated one is another. */
  take<Event extends Pick<Recorded, 'game' | 'revision' | 'hash'>>(events: readonly Event[]): readonly Event[] {
    const [first] = events;
    const isRepeat = first !== undefined && first.revision === this.#last?.revision;
    if (isRepeat && first.hash !== this.#last?.hash) throw wentBack(first.game);
    this.#last = events.at(-1) ?? this.#last;
    return isRepeat ? events.slice(1) : events;
  }
}

function wentBack(game: string): ScorebookError {
  const message = `The server no longer has all that it had sent of game ${game}. Follow the game again from its start.`;
  return new ScorebookError('game.went-back', message);
}
