import { existsSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { filter, fromEvent, lastValueFrom, map, takeUntil, tap } from 'rxjs';
import { view } from '../../operations/games.js';
import type { Caller, Dispatcher } from '../../runtime/dispatcher.js';
import type { LiveAnswer } from '../../runtime/forms.js';
import { sendNewest, type Connection } from '../connection.js';
import { Frame, serialiser, type Format } from './frames.js';
import { canBeLent } from './lent-socket.js';
import { Relay, type RelayHost, type Show } from './relay.js';

const script = new URL('../../bundled/relay.js', import.meta.url);
/** After a relay has failed to start, its spectators are served in place for so long. */
const retryMs = 60_000;

export interface Spectator {
  /** Without it, they never move to the relay. */
  readonly request: IncomingMessage | undefined;
  readonly connection: Connection;
  readonly caller: Caller;
  readonly game: string;
  readonly format: Format;
  /** The revision of a view that they have already. */
  readonly after?: number;
}

/**
 * Those who follow a game's views. Each begins as a reader of the live query. Once the game is a match in play, the
 * relay takes over, if it can have their socket. This process still counts them, and decides how long they may stay.
 */
export class Spectators {
  readonly #frames = new WeakMap<LiveAnswer, Frame>();
  /** A bundler leaves the relay's script behind. */
  #mayStartAt = existsSync(script) ? 0 : Infinity;
  #relay: Relay | undefined;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly host: RelayHost,
  ) {}

  /** Sends views until the connection closes. It rejects once the spectator would no longer be let in. */
  async serve(spectator: Spectator): Promise<void> {
    const { connection, caller, game, format } = spectator;
    const moving = await this.#serveInPlace(spectator);
    if (!moving || connection.closed.aborted) return;
    const shutOut = this.dispatcher.whileAdmitted(view.access, { game }, caller);
    await Promise.all([
      lastValueFrom(shutOut.pipe(takeUntil(fromEvent(connection.closed, 'abort'))), { defaultValue: undefined }),
      moving.show(format, moving.after, connection.closed),
    ]);
  }

  async close(): Promise<void> {
    this.#mayStartAt = Infinity;
    await this.#relay?.close();
  }

  /** If the relay is to go on, gives the way to have it do so, and the revision of the last view that was sent. */
  async #serveInPlace(spectator: Spectator): Promise<{ show: Show; after: number } | undefined> {
    const { request, connection, caller, game, format } = spectator;
    if (connection.closed.aborted) return undefined;
    const done = new AbortController();
    connection.closed.addEventListener('abort', () => done.abort(), { signal: done.signal });
    let after = spectator.after ?? -1;
    let show: Show | undefined;
    let mayMove = request?.httpVersionMajor === 1 && canBeLent(request.socket);

    const moveIfInPlay = ({ view: { kind, status } }: Frame): void => {
      if (kind === 'tetris' && status !== 'playing') return;
      mayMove = false;
      if (kind !== 'tetris' || !request) return;
      void this.#startedRelay().then(async relay => {
        show = await relay?.lend(request.socket, game);
        if (show) done.abort();
        else mayMove = true;
      });
    };
    const frames = this.dispatcher.watch(view, { game }, caller).pipe(
      map(answer => this.#frameOf(answer)),
      tap(frame => mayMove && moveIfInPlay(frame)),
      filter(({ revision }) => revision > after),
    );
    const serialise = serialiser(format);
    const toBytes = (frame: Frame): Buffer => {
      after = frame.revision;
      return serialise(frame);
    };
    await sendNewest(frames, toBytes, { write: connection.write, closed: done.signal });
    return show && { show, after };
  }

  #frameOf(answer: LiveAnswer): Frame {
    const frame = this.#frames.get(answer) ?? new Frame(answer.revision ?? 0, answer.json);
    this.#frames.set(answer, frame);
    return frame;
  }

  async #startedRelay(): Promise<Relay | undefined> {
    if (performance.now() < this.#mayStartAt) return undefined;
    try {
      const relay = this.#relay?.isOpen ? this.#relay : (this.#relay = new Relay(script, this.host));
      if (await relay.started) return relay;
    } catch (error) {
      // As where Node's permissions forbid child processes.
      this.host.onError(error);
    }
    this.#mayStartAt = Math.max(this.#mayStartAt, performance.now() + retryMs);
    return undefined;
  }
}
