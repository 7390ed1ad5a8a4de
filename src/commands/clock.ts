import { ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore } from '../store/event-store.js';
import type { CommandHandler } from './handler.js';
import { dueTime, playedTime, type AggregateState } from './aggregate.js';
import type { TimeSource } from './time-source.js';

const retryMs = 500;
const transientCodes = /^(store\.|game\.contended$)/;

/**
 * The process manager that keeps a match's pace. It only asks: the rules decide what is due, and an early or stale
 * tick causes nothing. So any number of processes may drive one match, and none has to lead.
 */
export class MatchClock {
  readonly #timers = new Map<string, { readonly timer: unknown; readonly fires: number }>();
  readonly #attended = new Map<string, number>();
  #stopListening: (() => void) | undefined;
  #closed = false;

  constructor(
    private readonly store: EventStore,
    private readonly handler: CommandHandler,
    private readonly time: TimeSource,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isDriving(): boolean {
    return this.#timers.size > 0;
  }

  /** Keeps the pace of a game to which this process has just written, until it pauses or ends. */
  drive(game: string): void {
    const aggregate = this.handler.lastSeen(game);
    const due = aggregate && dueTime(aggregate);
    if (aggregate && due !== undefined) this.#wakeIn(game, due - playedTime(aggregate, this.time.now()));
    else this.#cancel(game);
  }

  /** Drives a game for a connected player, also when another process starts or resumes it. Returns the way to stop. */
  attend(game: string): () => void {
    this.#wakeIn(game, 0);
    this.#attended.set(game, (this.#attended.get(game) ?? 0) + 1);
    this.#stopListening ??= this.store.onCommit(grown => {
      for (const each of grown === undefined ? this.#attended.keys() : [grown]) {
        if (this.#attended.has(each) && !this.#timers.has(each)) this.#wakeIn(each, 0);
      }
    });
    return () => this.#leave(game);
  }

  close(): void {
    this.#closed = true;
    for (const game of this.#timers.keys()) this.#cancel(game);
  }

  #leave(game: string): void {
    const left = (this.#attended.get(game) ?? 0) - 1;
    if (left > 0) this.#attended.set(game, left);
    else this.#attended.delete(game);
    if (this.#attended.size > 0) return;
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  #isDue(aggregate: AggregateState | undefined): aggregate is AggregateState {
    return aggregate !== undefined && playedTime(aggregate, this.time.now()) >= (dueTime(aggregate) ?? Infinity);
  }

  #cancel(game: string): void {
    const set = this.#timers.get(game);
    if (set) this.time.clearTimeout(set.timer);
    this.#timers.delete(game);
  }

  #wakeIn(game: string, delay: number): void {
    const fires = this.time.now() + delay;
    if (this.#closed || this.#timers.get(game)?.fires === fires) return;
    this.#cancel(game);
    this.#timers.set(game, { fires, timer: this.time.setTimeout(() => this.#tick(game), Math.max(0, delay)) });
  }

  async #tick(game: string): Promise<void> {
    this.#timers.delete(game);
    try {
      // A tick that is decided on an old state meets a conflict and is decided again, so it needs no read first.
      const seen = this.handler.lastSeen(game);
      const aggregate = this.#isDue(seen) ? seen : await this.handler.load(game);
      if (!this.#closed && this.#isDue(aggregate)) {
        await this.handler.send(game, [aggregate.rulebook.pace?.tick], { sender: 'clock' });
      }
      this.drive(game);
    } catch (error) {
      if (this.#closed) return;
      this.onError(error);
      if (error instanceof ScorebookError && transientCodes.test(error.code)) this.#wakeIn(game, retryMs);
    }
  }
}
