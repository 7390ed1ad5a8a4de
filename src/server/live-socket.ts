import type { FastifyRequest } from 'fastify';
import { Subscription, type Observable } from 'rxjs';
import type { WebSocket } from 'ws';
import type { ServerMessage } from '../client/messages.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { mostUnsentBytes } from './connection.js';
import { sizes, type ConcurrencyLimit, type Limits } from './limits.js';
import { statusOf, stopping, tellable } from './problems.js';
import { framesOf } from './socket-frames.js';

const heartbeatMs = 10_000;
const mostGathered = 16 * 1024;

/** What a socket has of its server. */
export interface SocketHost {
  readonly limits: Limits;
  readonly stopped: AbortSignal;
  /** The sockets that have no place yet, because only a hello shows which are players'. The oldest comes first. */
  readonly beforeHello: Set<WebSocket>;
  /** The time that players set their clocks by. */
  readonly now: () => number;
}

/** What every socket does, whatever it carries: it counts against the limits, keeps a pulse, and says why it closes. */
export class LiveSocket {
  readonly #closed = new AbortController();
  readonly closed = this.#closed.signal;
  readonly cleanUp = new Subscription(() => this.#closed.abort());
  readonly address: string;
  readonly limits: Limits;
  #heard = true;
  #heardLately = true;
  #spokeSinceProbe = false;
  #greeted = false;
  /** The messages of the next packet. */
  #gathered: Buffer[] = [];
  #gatheredBytes = 0;
  #whenTaken: (() => void)[] = [];
  #isDue = false;
  #waiting: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: SocketHost,
    private readonly socket: WebSocket,
    readonly request: FastifyRequest,
  ) {
    this.address = request.ip;
    this.limits = host.limits;
  }

  /** Answers pings, and passes on the one hello and whatever follows it. */
  serve<Message extends { readonly type: string; readonly id?: number }>(
    parse: (bytes: Buffer) => Message,
    receive: (message: Message) => void,
  ): void {
    const { socket, host } = this;
    const heartbeat = setInterval(() => this.#checkPulse(), heartbeatMs);
    host.stopped.addEventListener('abort', () => this.fail(stopping()), { signal: this.closed });
    this.cleanUp.add(() => clearInterval(heartbeat));
    socket.on('close', () => this.cleanUp.unsubscribe());
    socket.on('pong', () => (this.#heard = this.#heardLately = true));
    socket.on('message', (bytes: Buffer) =>
      this.#guard(() => {
        const message = parse(bytes);
        this.#hear(message.type);
        if (message.type === 'ping') this.send({ type: 'pong', id: message.id ?? 0, now: host.now() });
        else receive(message);
      }),
    );
    this.#awaitHello();
    this.#guard(() => host.stopped.throwIfAborted());
  }

  /** Counts against a limit until it closes. */
  takePlace(limit: ConcurrencyLimit): void {
    if (this.closed.aborted) return;
    limit.enter(this.address, this.socket);
    this.host.beforeHello.delete(this.socket);
  }

  closeOn(failure: Observable<never>): void {
    this.cleanUp.add(failure.subscribe({ error: this.fail }));
  }

  /** A player who is pressing keys needs no ping, which spares a busy server most of them. */
  probe(): void {
    if (!this.#spokeSinceProbe) this.socket.ping();
    this.#spokeSinceProbe = false;
  }

  /** Whether anything has come since this was last asked. While the server does not read, silence says nothing. */
  wasHeard(): boolean {
    const heard = this.#heardLately || this.socket.isPaused;
    this.#heardLately = false;
    return heard;
  }

  pause(): void {
    this.socket.pause();
  }

  resume(): void {
    this.socket.resume();
  }

  send(message: ServerMessage): void {
    if (this.socket.bufferedAmount > mostUnsentBytes) this.socket.terminate();
    else if (!this.cleanUp.closed) this.write(Buffer.from(JSON.stringify(message)));
  }

  /** An input's answer and its events are ready in the same turn, and so leave in one packet. */
  readonly write = (message: Buffer, taken?: () => void): void => {
    this.#gather(message);
    if (taken) this.#whenTaken.push(taken);
    if (!this.#isDue) process.nextTick(this.#flush);
    this.#isDue = true;
  };

  /** The same for what may wait a moment on a busy server. It leaves at the latest with the next `write`. */
  writeWithin(waitMs: number, message: Buffer, taken: () => void): void {
    const unsent = this.socket.bufferedAmount + this.#gatheredBytes + message.length;
    if (waitMs === 0 || unsent > mostGathered) return this.write(message, taken);
    this.#gather(message);
    this.#waiting ??= setTimeout(this.#flush, waitMs);
    taken();
  }

  readonly fail = (error: unknown): void => {
    if (this.closed.aborted) return;
    const told = tellable(error, this.request.log);
    this.send({ type: 'error', code: told.code, message: told.message });
    this.#flush();
    this.cleanUp.unsubscribe();
    this.socket.close(closeCodeOf(told), told.code);
  };

  /** A newcomer is never turned away, or silent sockets could keep players out. The one that has waited longest goes. */
  #awaitHello(): void {
    const { beforeHello } = this.host;
    const [oldest] = beforeHello;
    if (oldest && beforeHello.size >= sizes.socketsBeforeHello) {
      beforeHello.delete(oldest);
      oldest.terminate();
    }
    beforeHello.add(this.socket);
    this.socket.once('close', () => beforeHello.delete(this.socket));
  }

  #gather(message: Buffer): void {
    this.#gathered.push(message);
    this.#gatheredBytes += message.length;
  }

  readonly #flush = (): void => {
    const [messages, whenTaken] = [this.#gathered, this.#whenTaken];
    clearTimeout(this.#waiting);
    this.#waiting = undefined;
    this.#isDue = false;
    if (messages.length === 0) return;
    this.#gathered = [];
    this.#gatheredBytes = 0;
    this.#whenTaken = [];
    // Nothing may follow the frame that closes a socket. Whoever waits hears of the closing instead.
    if (this.socket.readyState !== this.socket.OPEN) return;
    const taken = whenTaken.length > 0 ? (): void => whenTaken.forEach(each => each()) : undefined;
    this.request.raw.socket.write(framesOf(messages), taken);
  };

  #hear(type: string): void {
    this.#heard = this.#heardLately = this.#spokeSinceProbe = true;
    if (type === 'hello' && this.#greeted) throw invalid('A socket takes only one hello.');
    if (type !== 'hello' && !this.#greeted) throw invalid('The first message must be a hello.');
    this.#greeted = true;
  }

  #checkPulse(): void {
    if (!this.#greeted) return this.fail(invalid('No hello came in time.'));
    if (!this.#heard && !this.socket.isPaused) return this.socket.terminate();
    this.#heard = false;
    this.socket.ping();
  }

  #guard(step: () => void): void {
    try {
      if (!this.cleanUp.closed) step();
    } catch (error) {
      this.fail(error);
    }
  }
}

function invalid(message: string): ScorebookError {
  return new ScorebookError('socket.invalid', message);
}

/** Going away, try again later, or policy violation. */
function closeCodeOf(error: ScorebookError): number {
  if (error.code === 'server.stopping') return 1001;
  return [429, 503].includes(statusOf(error)) ? 1013 : 1008;
}
