import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import type { LookupFunction } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { connect } from '../../src/client/index.js';
import { leaveOut } from '../store/postgres-cluster.js';
import { freePort } from '../store/throwaway-postgres.js';
import { ask, bowling, roll, serveInProcess, until } from './serving.js';
import { proxies, replaced, shown, startProxy } from './throwaway-proxies.js';

/** Callers connect from a loopback address that is not the proxy's. */
const caller = '127.0.0.7';
const lie = { 'x-forwarded-for': '127.0.0.99' };
const toLoopback: LookupFunction = (_, { all }, found) =>
  all ? found(null, [{ address: '127.0.0.1', family: 4 }]) : found(null, '127.0.0.1', 4);

const linesOf = (logged: string[]) => logged.map(line => JSON.parse(line));

/** A server with the flags of the manual's systemd unit, behind a proxy. */
async function behind(name: keyof typeof proxies, site?: string, options = {}) {
  const port = await freePort();
  const text = { type: 'string' } as const;
  const { values: flags } = parseArgs({
    args: /scorebook serve (.*)/.exec(shown('ini'))![1]!.split(' '),
    options: { data: text, 'public-url': text, 'trust-proxy': text },
  });
  const url = replaced(flags['public-url']!, { 'club.example': `club.example:${port}` });
  const server = await serveInProcess({ publicUrl: url, trustProxy: flags['trust-proxy'], ...options });
  const ca = await startProxy(name, port, server.port, site);
  const agent = new Agent({ ca, lookup: toLoopback, localAddress: caller });
  onTestFinished(() => agent.destroy());

  // Every request is as a browser's from the page, and claims to come from elsewhere.
  const { origin } = new URL(url);
  async function open(address: string, init?: RequestInit) {
    const asked = new Request(address, init);
    const headers = { ...Object.fromEntries(asked.headers), ...lie, origin };
    const sent = request(address, { agent, method: asked.method, headers }).end(Buffer.from(await asked.arrayBuffer()));
    const [response] = await once(sent, 'response');
    sent.on('error', () => {});
    return response as IncomingMessage;
  }
  const client = connect(url, {
    async fetch(address, init) {
      const response = await open((address as URL).href, init);
      return new Response(new Uint8Array(await buffer(response)), { status: response.statusCode });
    },
  });
  const socketTo = (game: string) =>
    new WebSocket(`${url.replace('https', 'wss')}/api/games/${game}/socket`, { agent, origin, headers: lie });
  return { ...server, url, client, open, socketTo, token: server.operatorToken };
}

const largeSheet = Buffer.from(
  `bowler,score,notes\n${Array.from({ length: 200 }, (_, row) => `B${row},100,${'x'.repeat(90_000)}\n`).join('')}`,
);

describe.each(['nginx', 'Caddy'] as const)('behind %s as the manual sets it up, over TLS', name => {
  if (!proxies[name].program) return leaveOut(`the server behind ${name}`, name);

  test('play, a live stream, a league with a slash and a large upload work, and the log has the real caller', async () => {
    const { url, client, open, socketTo, token, logged } = await behind(name);
    expect((await open(url)).headers.location).toMatch(/\/scores\/$/);
    const page = String(await buffer(await open(`${url}/leagues/Mon%2FTue`)));
    const script = new URL(/src="(.*?)"/.exec(page)![1]!, url);
    expect((await open(script.href)).headers['content-type']).toContain('javascript');

    const match = await client.create({ type: 'HostMatch', players: 1, tickMs: 60_000 }, { token });
    const seat = await client.join(match.game, 'Ada');
    const socket = socketTo(match.game);
    const heard: string[] = [];
    socket.on('message', (bytes: Buffer) => heard.push(JSON.parse(bytes.toString()).type));
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', token: seat.token }));
    socket.send(JSON.stringify({ type: 'input', input: 1, command: { type: 'HardDrop', player: 'Ada' } }));
    await until(() => expect(heard).toEqual(expect.arrayContaining(['ack', 'events'])));
    socket.terminate();

    const { game } = await client.create(bowling, { token });
    let streamed = '';
    (await open(`${url}/api/games/${game}/events`)).on('data', bytes => (streamed += bytes)).on('error', () => {});
    await client.send(game, roll(7), { token });
    await until(() => expect(streamed).toContain('id: 1\n'));

    await client.leagues.start({ name: 'Mon/Tue' }, { token });
    expect((await client.league('Mon/Tue')).name).toBe('Mon/Tue');
    expect(JSON.parse(String(await buffer(await open(`${url}/api/leagues/Mon%2FTue`)))).name).toBe('Mon/Tue');

    expect(largeSheet.length).toBeGreaterThan(16 * 2 ** 20);
    expect((await client.import(largeSheet, { token })).games).toHaveLength(200);

    expect(linesOf(logged)).toContainEqual(expect.objectContaining({ status: 101, address: caller }));
    const requests = linesOf(logged).filter(line => !('projection' in line));
    expect(new Set(requests.map(({ address }) => address))).toEqual(new Set([caller]));
  });
});

describe('behind nginx with its defaults', () => {
  if (!proxies.nginx.program) return leaveOut('the server behind a wrongly set up nginx', 'nginx');

  test('each refusal names what to set', async () => {
    const bare = shown('nginx').replaceAll(/^ *(proxy_set_header|proxy_http_version|client_max_body_size).*$/gm, '');
    const unnamed = await behind('nginx', bare, { publicUrl: undefined });
    await expect(unnamed.client.create(bowling)).rejects.toThrow(/--public-url.*proxy_set_header Host/);

    const { client, socketTo, token, logged } = await behind('nginx', bare);
    await expect(client.import(largeSheet.subarray(0, 2 ** 21), { token })).rejects.toMatchObject({
      code: 'request.too-large',
      message: expect.stringContaining('client_max_body_size'),
    });
    await expect(once(socketTo((await client.create(bowling, { token })).game), 'open')).rejects.toThrow('400');
    expect(logged.join('')).toContain('without its Upgrade header');
  });
});

test.each([
  ['127.0.0.1', '127.0.0.8', 200],
  ['127.0.0.0/30', '127.0.0.8', 200],
  ['127.0.0.1', '127.0.0.8, 127.0.0.7', 429],
  ['127.0.0.1', '127.0.0.7:50123', 429],
  ['127.0.0.1', '[::1]:50123', 200],
  ['127.0.0.2', '127.0.0.8', 429],
  [undefined, '127.0.0.8', 429],
])('trusting %s, once 127.0.0.7 has used up its uploads, one for %s gets %i', async (trustProxy, next, status) => {
  const { url, logged } = await serveInProcess({ trustProxy });
  const upload = (address: string, more = {}) =>
    ask(`${url}/api/audit`, { body: 'X X', headers: { 'x-forwarded-for': address, ...more } });
  await Promise.any(Array.from({ length: 5 }, () => upload(caller, { 'content-length': '100' })));
  expect((await upload(next)).status).toBe(status);
  const isTrusted = trustProxy !== undefined && trustProxy !== '127.0.0.2';
  expect(logged.filter(line => line.includes('--trust-proxy'))).toHaveLength(isTrusted ? 0 : 1);
});
