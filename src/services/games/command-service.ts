import type { AggregateState } from '../../commands/aggregate.js';
import type { MatchClock } from '../../commands/clock.js';
import type { Accepted, CommandHandler, Sending } from '../../commands/handler.js';
import type { TimeSource } from '../../commands/time-source.js';
import { closed } from '../../store/failures.js';

/** The write side, as the library, the terminal and the server use it: whoever writes to a game also keeps its pace. */
export class CommandService {
  #closed = false;

  constructor(
    private readonly handler: CommandHandler,
    /** Absent where the pace is left to another process, as on the command line. */
    private readonly clock: MatchClock | undefined,
    private readonly time: TimeSource,
  ) {}

  /** Creates a game with the first command. Any others are stored with it, all or none. */
  create(commands: readonly unknown[], sending: Sending): Promise<Accepted> {
    return this.#paced(() => this.handler.create(commands, sending));
  }

  /** The commands enter the game's queue before this returns, so calls keep their order. */
  send(game: string, commands: readonly unknown[], sending: Sending): Promise<Accepted> {
    return this.#paced(() => this.handler.send(game, commands, sending));
  }

  /** The game as it stands in the store now. */
  load(game: string): Promise<AggregateState> {
    return this.handler.load(game);
  }

  /** The game as this process last saw it, if it still remembers. */
  lastSeen(game: string): AggregateState | undefined {
    return this.handler.lastSeen(game);
  }

  /** A game's rules never change, so any state of it will do. */
  async rulebookOf(game: string): Promise<AggregateState['rulebook']> {
    return (this.handler.lastSeen(game) ?? (await this.handler.load(game))).rulebook;
  }

  /** Keeps a game's pace for a connected player, until the returned function is called. */
  attend(game: string): (() => void) | undefined {
    return this.clock?.attend(game);
  }

  /** Whether any game's clock is running here. */
  get isKeepingPace(): boolean {
    return this.clock?.isDriving ?? false;
  }

  now(): number {
    return this.time.now();
  }

  /** Stops the clock, refuses new commands, and waits for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    this.clock?.close();
    await this.handler.idle();
  }

  async #paced(write: () => Promise<Accepted>): Promise<Accepted> {
    if (this.#closed) throw closed();
    const accepted = await write();
    this.clock?.drive(accepted.game);
    return accepted;
  }
}
