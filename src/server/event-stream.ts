import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { defer, fromEvent, lastValueFrom, takeUntil, throttle, type Observable } from 'rxjs';
import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Context } from './context.js';
import type { Outlet } from './feeds.js';
import { sendProblem, statusOf, tellable } from './problems.js';

export const eventStream = 'text/event-stream';
export const resumeHeader = z.object({
  'Last-Event-ID': z.string().optional().describe('The same as `after`, and wins over it.'),
});

export type Connection = Omit<Outlet, 'wire'>;

interface RouteOptions {
  readonly config: { readonly admit: (request: FastifyRequest, reply: FastifyReply) => void };
  readonly errorHandler: (error: unknown, request: FastifyRequest, reply: FastifyReply) => void;
}

const heartbeatMs = 10_000;

/** Messages have no `event` field, so that an EventSource's `onmessage` hears them all. */
export function message(id: number | string, json: string): string {
  return `id: ${id}\ndata: ${json}\n\n`;
}

/** Resolves once the system has taken the text, or the connection has closed. */
export function send({ write, closed }: Connection, text: string | Buffer): Promise<void> {
  return new Promise(resolve => {
    const settle = (): void => {
      closed.removeEventListener('abort', settle);
      resolve();
    };
    if (closed.aborted) return resolve();
    closed.addEventListener('abort', settle);
    write(typeof text === 'string' ? Buffer.from(text) : text, settle);
  });
}

/** What every route of server-sent events has. */
export function eventStreamRoute({ limits }: Context): RouteOptions {
  return {
    config: { admit: (request, reply) => limits.connections.enter(request.ip, reply.raw) },
    errorHandler(error, { headers }, reply) {
      const passes = error instanceof ScorebookError && [429, 503].includes(statusOf(error));
      if (!passes || !headers.accept?.includes(eventStream)) return sendProblem(error, reply);
      // An EventSource gives up for good at any status but 200, yet comes back to a stream that has ended.
      reply.code(200).type(eventStream).headers({ 'cache-control': 'no-store', connection: 'close' });
      reply.send(`retry: 1000\n: ${tellable(error, reply.log).code}\n\n`);
    },
  };
}

/** A failure only ends the stream. The reader then asks again, and is either served or told why not. */
export async function stream(
  { stopped, log }: Context,
  reply: FastifyReply,
  feed: (connection: Connection) => Promise<void>,
): Promise<void> {
  stopped.throwIfAborted();
  reply.type(eventStream).headers({ 'x-accel-buffering': 'no', connection: 'close' }).hijack();
  // The stream ends with its connection, and without chunk headers each message goes to the socket as it is.
  reply.raw.removeHeader('transfer-encoding');
  const response = reply.raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
  response.flushHeaders();
  if (reply.request.method === 'HEAD' || response.destroyed) return void response.end();

  const closed = new AbortController();
  const close = (): void => closed.abort();
  response.once('close', close);
  stopped.addEventListener('abort', close);
  const heartbeat = setInterval(() => {
    if (response.writableLength === 0) response.write(': heartbeat\n\n');
  }, heartbeatMs);
  try {
    await feed({ write: (bytes, taken) => (response.socket ?? response).write(bytes, taken), closed: closed.signal });
  } catch (error) {
    tellable(error, log);
  } finally {
    clearInterval(heartbeat);
    stopped.removeEventListener('abort', close);
    response.end();
  }
}

/** Streams a live table's JSON. Ask for the table once beforehand, while a failure can still have its status. */
export function streamTable(context: Context, reply: FastifyReply, table: Observable<string>): Promise<void> {
  return stream(context, reply, connection => sendNewest(table, json => `data: ${json}\n\n`, connection));
}

/** Sends each table until the connection closes. A slow reader skips to the newest. */
export async function sendNewest(
  table: Observable<string>,
  spell: (json: string) => string,
  { write, closed }: Connection,
): Promise<void> {
  if (closed.aborted) return;
  const deliver = (json: string): Observable<void> =>
    defer(() => new Promise<void>(taken => write(Buffer.from(spell(json)), taken)));
  const sent = table.pipe(throttle(deliver, { leading: true, trailing: true }), takeUntil(fromEvent(closed, 'abort')));
  await lastValueFrom(sent, { defaultValue: undefined });
}
