import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { ScorebookError } from '../errors/scorebook-error.js';
import { isCostly } from '../runtime/operation.js';
import type { Connection } from './connection.js';
import type { Limits } from './limits.js';
import { sendProblem, statusOf, tellable } from './problems.js';

export const eventStream = 'text/event-stream';

/** A stream that begins with its first write, or else when it is opened. */
export interface EventStream extends Connection {
  readonly open: () => void;
}

const heartbeatMs = 10_000;

/** Messages have no `event` field, so that an EventSource's `onmessage` hears them all. */
export function message(id: number | string | undefined, json: string): string {
  return `${id === undefined ? '' : `id: ${id}\n`}data: ${json}\n\n`;
}

/** Server-sent events. */
export class EventStreams {
  /** What every route of server-sent events has. */
  readonly routeOptions = {
    config: {
      admit: ({ ip, routeOptions }: FastifyRequest, { raw }: FastifyReply): void => {
        // Whoever has left would never give the place back.
        if (raw.destroyed) return;
        this.limits.reading.connections.enter(ip, raw);
        const query = routeOptions.config.declared?.operation;
        if (query && isCostly(query)) this.limits.costlyWatches.enter(ip, raw);
      },
    },
    errorHandler(this: void, error: unknown, { headers }: FastifyRequest, reply: FastifyReply): void {
      const passes = error instanceof ScorebookError && [429, 503].includes(statusOf(error));
      if (!passes || !headers.accept?.includes(eventStream)) return sendProblem(error, reply);
      // An EventSource gives up for good at any status but 200, yet comes back to a stream that has ended.
      reply.code(200).type(eventStream).headers({ 'cache-control': 'no-store', connection: 'close' });
      reply.send(`retry: 1000\n: ${tellable(error, reply.log).code}\n\n`);
    },
  };

  constructor(
    private readonly limits: Limits,
    private readonly stopped: AbortSignal,
  ) {}

  /**
   * A failure before the stream begins is answered with its status. A later one only ends the stream: the reader then
   * asks again, and is either served or told why not.
   */
  async serve(
    reply: FastifyReply,
    feed: (stream: EventStream) => Promise<void>,
    shutOut?: Observable<never>,
  ): Promise<void> {
    const { stopped } = this;
    const { raw: response } = reply;
    stopped.throwIfAborted();
    const closed = new AbortController();
    const close = (): void => closed.abort();
    if (response.destroyed) close();
    response.once('close', close);
    stopped.addEventListener('abort', close);
    const watching = shutOut?.subscribe({ error: close });

    let heartbeat: NodeJS.Timeout | undefined;
    const open = (): void => {
      if (heartbeat) return;
      reply.type(eventStream).headers({ 'x-accel-buffering': 'no', connection: 'close' }).hijack();
      // The stream ends with its connection, and without chunk headers each message goes to the socket as it is.
      response.removeHeader('transfer-encoding');
      // A reader may pause. It holds one message, and nothing that a write needs.
      response.setTimeout(0);
      response.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders).flushHeaders();
      heartbeat = setInterval(() => response.writableLength === 0 && response.write(': heartbeat\n\n'), heartbeatMs);
      if (reply.request.method === 'HEAD') close();
    };
    const write: Connection['write'] = (bytes, taken) => {
      open();
      if (!closed.signal.aborted) (response.socket ?? response).write(bytes, taken);
    };
    try {
      await feed({ open, write, closed: closed.signal });
      open();
    } catch (error) {
      if (!heartbeat) throw error;
      tellable(error, reply.log);
    } finally {
      close();
      clearInterval(heartbeat);
      watching?.unsubscribe();
      stopped.removeEventListener('abort', close);
      if (heartbeat) response.end();
    }
  }
}
