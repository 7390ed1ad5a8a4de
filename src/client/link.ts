import type { ConnectionState } from '../book/book.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { parseObject } from '../io/json.js';
import type { ClientMessage, Hello, ServerMessage } from './messages.js';
import { attempts, isTransient, pauseAfter, unreachable } from './retry.js';

interface Listener {
  /** Asked at every connection, so that each resumes where the last one ended. */
  readonly hello: () => Hello | { readonly type: 'hello'; readonly feed: string };
  readonly message: (message: ServerMessage) => void;
  /** Pings even while messages come, to keep a clock set by the pongs. */
  readonly keepsTime?: boolean;
  readonly state?: (state: ConnectionState) => void;
  /** The link has closed, and trying again would not help. */
  readonly fail: (error: ScorebookError) => void;
}

type Socket = WebSocket & { terminate?: () => void };

const pingMs = 3000;
// Counted in pings and not in time, because a browser slows the timers of a hidden tab.
const silentPings = 3;

/** A game's socket, opened again whenever it drops or falls silent. */
export class Link {
  #state: ConnectionState = 'connecting';
  #socket?: Socket;
  #retry?: ReturnType<typeof setTimeout>;
  #pinger?: ReturnType<typeof setInterval>;
  #failures = 0;
  #silence = 0;

  constructor(
    private readonly url: URL,
    private readonly listener: Listener,
  ) {
    listener.state?.('connecting');
    void this.#connect();
  }

  /** Tells whether there was a connection to send it on. */
  send(message: ClientMessage | { readonly type: 'next' }): boolean {
    if (this.#state === 'open') this.#socket?.send(JSON.stringify(message));
    return this.#state === 'open';
  }

  /** The pong brings back the time at which this was sent. */
  ping(): void {
    this.send({ type: 'ping', id: performance.now() });
  }

  close(): void {
    this.#release();
    this.#enter('closed');
  }

  async #connect(): Promise<void> {
    const Socket = globalThis.WebSocket ?? (await import('ws')).WebSocket;
    if (this.#state === 'closed') return;
    let socket: Socket;
    try {
      socket = new Socket(this.url.href.replace(/^http/, 'ws'));
    } catch {
      return this.#drop(unreachable(this.url, 'this page may not open a socket there'));
    }
    const drop = (reason: string): void => {
      if (this.#socket === socket) this.#drop(unreachable(this.url, reason));
    };
    this.#socket = socket;
    this.#silence = 0;
    this.#pinger = setInterval(() => {
      if (++this.#silence > silentPings) drop('it is silent');
      else if (this.#silence > 1 || this.listener.keepsTime) this.ping();
    }, pingMs);
    socket.onopen = () => socket.send(JSON.stringify(this.listener.hello()));
    socket.onerror = event => drop(('message' in event && String(event.message)) || 'the connection failed');
    socket.onclose = () => drop('the connection was closed');
    socket.onmessage = ({ data }) => {
      const message = parseObject(String(data));
      if (!message) drop('what came back is not JSON');
      else if (this.#socket === socket) this.#receive(message as ServerMessage);
    };
  }

  #receive(message: ServerMessage): void {
    this.#silence = 0;
    if (message.type === 'error') return this.#drop(new ScorebookError(message.code, message.message));
    if (message.type !== 'welcome') return this.listener.message(message);

    this.#failures = 0;
    // The listener hears the welcome first, so that what it sends again goes before anything new.
    this.#state = 'open';
    this.listener.message(message);
    if (this.#state === 'open') this.listener.state?.('open');
  }

  #drop(error: ScorebookError): void {
    this.#release();
    this.#failures += 1;
    const worthRetrying =
      this.#state === 'connecting'
        ? isTransient(error) && this.#failures < attempts
        : isTransient(error) || error.code.startsWith('limit.');
    if (!worthRetrying) {
      this.#enter('closed');
      return this.listener.fail(error);
    }
    this.#retry = setTimeout(() => void this.#connect(), pauseAfter(this.#failures));
    if (this.#state === 'open') this.#enter('reconnecting');
  }

  #release(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    clearTimeout(this.#retry);
    clearInterval(this.#pinger);
    socket?.close();
    // Waiting for a dead server's farewell would keep a Node process alive.
    socket?.terminate?.();
  }

  #enter(state: ConnectionState): void {
    if (this.#state === state) return;
    this.#state = state;
    this.listener.state?.(state);
  }
}
