import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { connect, type Client } from '../../src/client/index.js';
import type { Opener } from '../../src/games/kinds.js';
import { createHandler, serve, type HandlerOptions, type ServerOptions } from '../../src/server/index.js';
import { openBookAndStore } from '../books.js';

/** A server in this process, on a store in memory. It is closed when the current test ends. */
export async function serveInProcess(options: ServerOptions = {}, bookOptions = {}) {
  const { book, store } = await openBookAndStore(bookOptions);
  const logged: string[] = [];
  const server = await serve(book, { port: 0, log: { write: line => void logged.push(line) }, ...options });
  onTestFinished(() => server.close());
  return { ...server, port: Number(new URL(server.url).port), store, book, logged, client: clientOf(server.url) };
}

/** Some other program's server. */
export async function otherSite(listener?: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** A handler under /scores of such a server. */
export async function mountInProcess(options: HandlerOptions = {}) {
  const { book } = await openBookAndStore();
  const handler = await createHandler(book, { basePath: '/scores', log: { write() {} }, ...options });
  const { server, origin } = await otherSite(handler.request);
  server.on('upgrade', handler.upgrade);
  onTestFinished(handler.close);
  const url = `${origin}/scores`;
  return { ...handler, server, origin, url, book, client: clientOf(url) };
}

export function clientOf(url: string, token?: string) {
  const client = connect(url, { token });
  onTestFinished(() => client.close());
  return client;
}

export const until = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 45_000, interval: 25 });

export const bowling = { type: 'StartBowling', bowlers: ['A'] } as const;
export const roll = (pins: number) => ({ type: 'RollBall', pins }) as const;

/** A match that these players have joined. Unless told otherwise, its stones all but stand still. */
export async function hostMatch(client: Client, names: string[], settings: Partial<Opener<'tetris'>> = {}) {
  const { game, token } = await client.create({
    type: 'HostMatch',
    players: names.length,
    tickMs: 60_000,
    ...settings,
  });
  const tokens: string[] = [];
  for (const name of names) tokens.push((await client.join(game, name)).token);
  return { game, host: token, tokens };
}

interface Asking {
  method?: string;
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
}

async function respond(url: string, { body, method = body === undefined ? 'GET' : 'POST', token, headers }: Asking) {
  const authorization = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const sent = request(url, { method, agent: false, headers: { ...authorization, ...headers } });
  onTestFinished(() => void sent.destroy());
  sent.end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  const [response] = await once(sent, 'response');
  sent.on('error', () => {});
  return response as IncomingMessage;
}

/** One request, with only the headers given: `fetch` would not send a Host of our choosing. */
export async function ask(url: string, asking: Asking = {}) {
  const response = await respond(url, asking);
  const { statusCode: status, headers } = response;
  const body = await text(response);
  return { status, headers, body, json: /[/+]json/.test(headers['content-type'] ?? '') ? JSON.parse(body) : undefined };
}

/** A server-sent stream, whose messages gather as they come. */
export async function listen(url: string, headers: Record<string, string> = {}) {
  const response = await respond(url, { headers });
  const lines: string[] = [];
  createInterface(response)
    .on('line', line => lines.push(line))
    .on('error', () => {});
  const field = (name: string) => lines.filter(line => line.startsWith(name)).map(line => line.slice(name.length));
  return {
    response,
    lines,
    ids: () => field('id: ').map(Number),
    data: () => field('data: ').map(each => JSON.parse(each)),
  };
}

/** A game's socket without the client. */
export async function rawSocket(url: string, game: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/games/${game}/socket`, { headers });
  const messages: ReturnType<typeof JSON.parse>[] = [];
  socket.on('message', (bytes: Buffer) => messages.push(JSON.parse(bytes.toString())));
  const closed = new Promise<number>(resolve => socket.on('close', resolve));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const send = (...all: object[]) => all.forEach(message => socket.send(JSON.stringify(message)));
  const heard = (...types: string[]) => messages.filter(({ type }) => types.includes(type));
  return { socket, messages, closed, send, heard };
}
