import { fork, type ChildProcess, type SendHandle } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Page } from '../../history/line.js';
import type { CommandService } from '../../services/games/command-service.js';
import type { GameQueries } from '../../services/games/game-queries.js';
import type { Subscriptions } from '../../store/subscriptions.js';
import type { Format } from './frames.js';
import { LentSocket } from './lent-socket.js';
import { batchMs, formatSnapshot, type FromRelay, type Order, type ToRelay } from './orders.js';

/** Between two reads of a match that another server plays. A read for each of its commits would be wasted on a view. */
const readEveryMs = 120;
const idleMs = 30_000;
/** A relay that leaves a message waiting for so long is stuck, and the messages behind it would fill the heap. */
const stuckMs = 15_000;
const exitMs = 3000;

interface Followed {
  readonly number: number;
  /** Resolves once the relay has been sent the match as it stands. */
  readonly begun: Promise<void>;
  readonly sockets: Set<Duplex>;
  readonly deserted: AbortController;
}

/** Has the relay send one spectator the views after a revision, until `closed` aborts. */
export type Show = (format: Format, after: number, closed: AbortSignal) => Promise<void>;

/** What a relay has of its server. */
export interface RelayHost {
  readonly games: Pick<GameQueries, 'snapshot'>;
  readonly commands: Pick<CommandService, 'lastSeen'>;
  readonly subscriptions: Subscriptions;
  readonly onError: (error: unknown) => void;
}

/**
 * A process that sends matches' views to their spectators, so that the playing thread need not. It gets each commit's
 * lines once they are durable, and opens no store. If it dies, its spectators' connections are closed.
 */
export class Relay {
  /** False if it has ended without having started. */
  readonly started: Promise<boolean>;
  readonly #ended: Promise<unknown>;
  readonly #child: ChildProcess;
  readonly #sockets = new Map<number, Duplex>();
  readonly #matches = new Map<string, Followed>();
  /** Node holds back every message while a socket is on its way, so a rush of newcomers must leave gaps for batches. */
  readonly #oneAtATime = pLimit(1);
  readonly #idle = setTimeout(() => this.#sockets.size === 0 && void this.close(), idleMs).unref();
  /** What settles each message that the system has yet to take. */
  readonly #sending = new Set<(isSent: boolean) => void>();
  #orders: Order[] = [];
  #batch: NodeJS.Timeout | undefined;
  #numbers = 0;
  #isOpen = true;

  constructor(
    script: URL,
    private readonly host: RelayHost,
  ) {
    const child = fork(script, {
      // The program's own flags and preloads are not for this script.
      execArgv: ['--max-semi-space-size=4', '--single-threaded-gc', '--heap-growing-percent=30'],
      env: Object.fromEntries(
        Object.entries(process.env).filter(([name]) => !/^(NODE_OPTIONS$|SCOREBOOK_)/.test(name)),
      ),
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#child = child;
    // Spectators' sockets keep a program alive. A relay that only waits for more of them must not.
    child.unref();
    child.channel?.unref();
    child.on('error', host.onError);
    this.#ended = once(child, 'exit').then(
      ([code, signal]) => this.#end(new Error(`The spectators' relay stopped (${String(signal ?? code)}).`)),
      () => this.#end(),
    );
    this.started = new Promise(resolve => {
      child.on('message', (message: FromRelay) =>
        message === 'ready' ? resolve(true) : this.#sockets.get(message)?.destroy(),
      );
      void this.#ended.then(() => resolve(false));
    });
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Gives the relay a socket, and has it follow the game. It writes nothing yet. Undefined if either has ended. */
  async lend(socket: Duplex, game: string): Promise<Show | undefined> {
    if (!this.#isOpen || socket.destroyed) return undefined;
    const lent = new LentSocket(socket, ++this.#numbers, order => this.#order(order));
    const { number } = lent;
    const match = this.#matches.get(game) ?? this.#follow(game);
    this.#sockets.set(number, socket);
    match.sockets.add(socket);
    socket.once('close', () => {
      this.#sockets.delete(number);
      this.#idle.refresh();
      match.sockets.delete(socket);
      if (match.sockets.size === 0) this.#forget(game, match);
    });
    await match.begun;
    if (!(await this.#oneAtATime(() => lent.pass(handle => this.#send(number, handle))))) {
      socket.destroy();
      return undefined;
    }
    return async (format, after, closed) => {
      await lent.yieldWriting();
      if (closed.aborted) return;
      this.#order(['show', number, match.number, format, after]);
      closed.addEventListener('abort', () => this.#order(['stop', number]));
    };
  }

  #order(order: Order): void {
    if (!this.#isOpen) return;
    this.#orders.push(order);
    this.#batch ??= setTimeout(() => void this.#flush(), batchMs);
  }

  /** Ends the process, once it has had the orders given so far. */
  async close(): Promise<void> {
    const impatience = setTimeout(() => this.#child.kill('SIGKILL'), exitMs);
    const flushing = this.#flush();
    this.#isOpen = false;
    await flushing;
    if (this.#child.connected) this.#child.disconnect();
    await this.#ended;
    clearTimeout(impatience);
  }

  #follow(game: string): Followed {
    const [number, deserted, sockets] = [++this.#numbers, new AbortController(), new Set<Duplex>()];
    const { games, commands, subscriptions, onError } = this.host;
    const loading = games.snapshot(game).then(snapshot => {
      if (!deserted.signal.aborted) this.#order(['follow', number, formatSnapshot(snapshot)]);
      return snapshot.revision;
    });
    const offer = (lines: Page): boolean => {
      this.#order(['fold', number, lines]);
      return true;
    };
    const match = { number, sockets, deserted, begun: loading.then(ignore, ignore) };
    void loading
      .then(async revision => {
        const make = (page: Page, first: number) => ({ page, last: first + page.length - 1 });
        for await (const { page, last } of subscriptions.gameAs(game, revision + 1, deserted.signal, { make, offer })) {
          offer(page);
          if ((commands.lastSeen(game)?.revision ?? -1) < last) await sleep(readEveryMs);
        }
      })
      .catch(onError)
      .finally(() => {
        this.#forget(game, match);
        for (const socket of sockets) socket.destroy();
      });
    this.#matches.set(game, match);
    return match;
  }

  #forget(game: string, match: Followed): void {
    if (this.#matches.get(game) !== match) return;
    this.#matches.delete(game);
    match.deserted.abort();
    this.#order(['forget', match.number]);
  }

  #flush(): Promise<boolean> {
    const orders = this.#orders;
    clearTimeout(this.#batch);
    [this.#orders, this.#batch] = [[], undefined];
    return this.#send(orders);
  }

  /** Says whether the system took the message. Node never answers for those that still wait when the process dies. */
  #send(message: ToRelay, handle?: SendHandle): Promise<boolean> {
    return new Promise(resolve => {
      if (!this.#child.connected) return resolve(false);
      const stuck = setTimeout(() => this.#child.kill('SIGKILL'), stuckMs);
      const settle = (isSent: boolean): void => {
        clearTimeout(stuck);
        this.#sending.delete(settle);
        resolve(isSent);
      };
      this.#sending.add(settle);
      this.#child.send(message, handle, error => settle(!error));
    });
  }

  #end(death?: Error): void {
    if (this.#isOpen && death) this.host.onError(death);
    this.#isOpen = false;
    clearTimeout(this.#idle);
    clearTimeout(this.#batch);
    for (const settle of this.#sending) settle(false);
    for (const socket of this.#sockets.values()) socket.destroy();
  }
}

function ignore(): void {}
