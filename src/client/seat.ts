import { BehaviorSubject, map, ReplaySubject, Subject, type Observable } from 'rxjs';
import { inputOwner, type Author } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Command, GameEvent, Kind, Known, View } from '../games/kinds.js';
import { advance, viewOf, type Snapshot } from '../projections/project.js';
import type { Projection } from '../projections/projection.js';
import type { ConnectionState } from '../book/book.js';
import { Link } from './link.js';
import type { ServerMessage, Welcome } from './messages.js';
import { Outbox } from './outbox.js';
import { Resuming } from './resuming.js';
import { ServerClock } from './server-clock.js';

type OwnName<C> = C extends { readonly player: string } ? Omit<C, 'player'> & { readonly player?: string } : C;

/** A command in which `player` may be left out, to mean the seat's own. */
export type SeatCommand<K extends Known = Kind> = OwnName<Command<K>>;

const playersOwn = /^(Move(Left|Right|Down)|Rotate|HardDrop|Hold|RequestStones|LeaveMatch)$/;

/** A place at a game, over one socket: a player's, the host's, or with no token a spectator's. */
export class Seat<K extends Known = Kind> {
  readonly #link: Link;
  readonly #projections: readonly Projection[];
  readonly #clock = new ServerClock();
  readonly #resuming = new Resuming();
  readonly #outbox = new Outbox<Command<K>>(message => this.#link.send(message));
  readonly #events = new Subject<GameEvent<K>>();
  readonly #snapshots = new ReplaySubject<Snapshot>(1);
  readonly #online = new BehaviorSubject<readonly string[]>([]);
  readonly #connection = new BehaviorSubject<ConnectionState>('connecting');
  #welcome?: Welcome;
  #snapshot?: Snapshot;
  #view?: View<K>;
  /** A played time, and the server's wall time at which it was so. */
  #anchor = { time: 0, at: 0 };
  #ended?: unknown;

  /** The view now, then after each batch of events. It errors if the seat is lost for good. */
  readonly views: Observable<View<K>> = this.#snapshots.pipe(map(snapshot => this.#viewOf(snapshot)));
  /** Every event from now on. */
  readonly events: Observable<GameEvent<K>> = this.#events.asObservable();
  /** The names of the players who are connected, now and at every change. */
  readonly online: Observable<readonly string[]> = this.#online.asObservable();
  readonly connection: Observable<ConnectionState> = this.#connection.asObservable();
  /** @internal The folds behind `views`, whose states a prediction starts from. */
  readonly folded: Observable<Snapshot> = this.#snapshots.asObservable();

  /** @internal */
  constructor(url: URL, token: string | undefined, projections: readonly Projection[], spectatorsToken?: string) {
    const who = token === undefined && spectatorsToken ? { token: spectatorsToken, spectate: true } : { token };
    this.#projections = projections;
    this.#link = new Link(url, {
      hello: () => ({ type: 'hello', ...who, after: this.#resuming.after }),
      message: message => this.#receive(message),
      keepsTime: true,
      state: state => this.#connection.next(state),
      fail: error => this.#end(error),
    });
  }

  /** Whose seat it is. Null for the host and for spectators. */
  get player(): string | null {
    return this.#welcome?.player ?? null;
  }

  get view(): View<K> {
    if (!this.#snapshot) throw new ScorebookError('socket.not-ready', 'The game has not arrived yet.');
    return this.#viewOf(this.#snapshot);
  }

  /** The inputs that were sent and that `view` does not show yet, oldest first. */
  get pending(): readonly Command<K>[] {
    return this.#outbox.pending;
  }

  get roundTripMs(): number | undefined {
    return this.#clock.roundTripMs;
  }

  /** The played time on the server now, in whole milliseconds: what to give as an input's `time`. */
  time(): number {
    const { time, at } = this.#anchor;
    const running = this.view.status === 'playing' && 'time' in this.view;
    return running ? time + Math.max(0, Math.round(this.#clock.now() - at)) : time;
  }

  /**
   * Resolves once the input is durable and `view` shows it. There is no need to wait before sending the next: inputs
   * apply in order and at most once, also across a dropped connection.
   */
  send(command: SeatCommand<K>): Promise<{ readonly revision: number }> {
    if (this.#ended) return Promise.reject(this.#ended);
    const own = this.player !== null && playersOwn.test(command.type) ? { player: this.player } : {};
    return this.#outbox.add({ ...own, ...command } as Command<K>);
  }

  /** Closes the socket. The seat stays the player's, and inputs that are still unanswered are rejected. */
  close(): void {
    this.#end();
  }

  #receive(message: ServerMessage): void {
    if (message.type === 'welcome') this.#greet(message);
    else if (message.type === 'events') this.#fold(message.events);
    else if (message.type === 'presence') this.#online.next(message.online);
    else if (message.type === 'pong') this.#clock.sample(message.id, message.now);
    else if (message.type === 'ack' || message.type === 'refused') this.#outbox.answer(message);
    this.#outbox.settle(this.#snapshot?.revision ?? -1);
  }

  #greet(welcome: Welcome): void {
    try {
      this.#resuming.requireReach(welcome.view);
    } catch (error) {
      return this.#end(error);
    }
    this.#welcome = welcome;
    this.#anchor = { time: welcome.time, at: welcome.now };
    this.#clock.reset(welcome.now);
    this.#link.ping();
    this.#outbox.resume(welcome.input);
    this.#online.next(welcome.online);
  }

  #fold(received: readonly GameEvent[]): void {
    const present = this.#welcome?.view.revision ?? 0;
    let events: readonly GameEvent[];
    try {
      events = this.#resuming.take(received);
      for (const event of events) {
        this.#snapshot = advance(this.#projections, this.#snapshot, event);
        this.#note(event, this.#welcome, event.revision > present);
      }
    } catch (error) {
      return this.#end(error);
    }
    for (const event of events) this.#events.next(event as GameEvent<K>);
    if (events.length > 0 && this.#snapshot && this.#snapshot.revision >= present) this.#snapshots.next(this.#snapshot);
  }

  #note({ command, at }: GameEvent, own: Author | undefined, isNew: boolean): void {
    if (command?.input !== undefined && own && inputOwner(command) === inputOwner(own))
      this.#outbox.folded(command.input);
    if (command?.time !== undefined && isNew) this.#anchor = { time: command.time, at: Date.parse(at) };
  }

  #viewOf(snapshot: Snapshot): View<K> {
    if (this.#view?.revision !== snapshot.revision) this.#view = viewOf(snapshot) as View<K>;
    return this.#view;
  }

  #end(error?: unknown): void {
    this.#ended ??= error ?? new ScorebookError('socket.closed', 'The seat was closed before this input was answered.');
    this.#link.close();
    this.#outbox.abandon(this.#ended);
    if (error) for (const subject of [this.#snapshots, this.#events]) subject.error(error);
    for (const subject of [this.#snapshots, this.#events, this.#online, this.#connection]) subject.complete();
  }
}
