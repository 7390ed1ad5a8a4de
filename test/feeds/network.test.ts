import { EventEmitter } from 'node:events';
import { firstValueFrom } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../src/server/index.js';
import { Limits } from '../../src/server/limits.js';
import { bowl, openBook } from '../books.js';
import { ask, listen, roll, serveInProcess, until } from '../server/serving.js';
import { inChromium, visit } from '../web/browser.js';
import { first, gather, outage, perfect } from './following.js';

const idsIn = (lines: string[]) => lines.filter(line => line.startsWith('id: ')).map(line => line.slice(4));

async function restart({ book, port, close }, meanwhile: () => Promise<unknown>) {
  await close();
  await meanwhile();
  onTestFinished((await serve(book, { port, log: { write() {} } })).close);
}

test('each message is an event or a summary with its cursor as id, and Last-Event-ID wins over after', async () => {
  const { book, url } = await serveInProcess();
  await bowl(book, ...perfect);
  const items = await first(13, book.feed());
  const events = await listen(`${url}/api/events?kind=bowling&after=start`, { 'last-event-id': items[9].cursor });
  const results = await listen(`${url}/api/results?after=${encodeURIComponent(items[3].cursor)}`);
  const elsewhere = await listen(`${url}/api/results?place=Lane+4`);
  await until(() => expect(events.data()).toEqual(items.slice(10).map(({ event }) => event)));
  await until(async () => expect(results.data()).toEqual(await book.list()));
  expect(idsIn(events.lines)).toEqual(items.slice(10).map(({ cursor }) => cursor));
  expect([idsIn(results.lines), elsewhere.data()]).toEqual([[items[12].cursor], []]);
});

test.each(['events', 'results'])('/api/%s refuses a bad cursor or filter by name', async route => {
  const { book, url } = await serveInProcess();
  const other = await openBook();
  await Promise.all([bowl(book), bowl(other)]);
  const [{ cursor }] = await first(1, other.feed());
  const refusal = async (query: string, headers = {}) => {
    const { json } = await ask(`${url}/api/${route}${query}`, { headers: { accept: 'text/event-stream', ...headers } });
    return `${json.status} ${json.code}`;
  };
  expect(await refusal('?after=nonsense')).toBe('400 store.invalid-cursor');
  expect(await refusal('', { 'last-event-id': cursor })).toBe('400 store.invalid-cursor');
  expect(await refusal('?kind=bowls')).toBe('400 query.invalid');
  expect(await refusal('?lane=4')).toBe('400 query.invalid');
});

const routes = ['events', 'results', 'live/games', 'live/standings', 'games/GAME/events', 'games/GAME/live'];

test.each(routes)('in an outage /api/%s tells an EventSource to come back, and others 503', async route => {
  const { book, store, url } = await serveInProcess();
  const address = `${url}/api/${route.replace('GAME', await bowl(book))}`;
  outage(store);
  expect(await ask(address)).toMatchObject({ status: 503, json: { code: 'store.unreachable' } });
  expect(await ask(address, { headers: { accept: 'text/event-stream' } })).toMatchObject({
    status: 200,
    body: 'retry: 1000\n: store.unreachable\n\n',
  });
});

test('feeds and tables count as live connections, and give their places back', async () => {
  const { book, client, url } = await serveInProcess();
  const game = await bowl(book);
  const enter = vi.spyOn(Object.getPrototypeOf(new Limits().reading.connections), 'enter');
  const holder = gather(signal => client.feed({ signal }));
  await until(() => expect(holder.items).toHaveLength(1));
  const connections = enter.mock.contexts[0] as Limits['reading']['connections'];
  for (let taken = 1; taken < 2000; taken++) connections.enter('127.0.0.1', new EventEmitter());

  for (const route of routes) {
    const address = `${url}/api/${route.replace('GAME', game)}`;
    expect(await ask(address)).toMatchObject({ status: 429, json: { code: 'limit.connections' } });
    const { status, body } = await ask(address, { headers: { accept: 'text/event-stream' } });
    expect([status, body]).toEqual([200, 'retry: 1000\n: limit.connections\n\n']);
  }
  await expect(first(1, client.results())).rejects.toMatchObject({ code: 'limit.connections' });
  await expect(firstValueFrom(client.watchList())).rejects.toMatchObject({ code: 'limit.connections' });
  holder.leave();
  await until(async () => expect(await first(1, client.feed())).toEqual(holder.items));
});

test('the client resumes after the server restarts, even from "now" with nothing heard yet', async () => {
  const served = await serveInProcess();
  const { book, client } = served;
  const game = await bowl(book, ...perfect.slice(1));
  const onConnection = vi.fn();
  const all = gather(signal => client.feed({ signal }));
  const results = gather(signal => client.results({ after: 'now', signal, onConnection }));
  await until(() => expect([all.items.length, onConnection.mock.lastCall]).toEqual([12, ['open']]));
  await restart(served, () => book.send(game, roll(9)));
  await until(() => expect(results.items).toMatchObject([{ summary: { players: [{ score: 299 }] } }]));
  await until(async () => expect(all.items).toEqual(await first(13, book.feed())));
});

inChromium('a real EventSource', () => {
  test('begins in an outage, and outlasts a restart, with no gap and no duplicate', async () => {
    const served = await serveInProcess();
    const { book, store, url } = served;
    const game = await bowl(book, ...perfect.slice(2));
    const page = await visit(`${url}/api/key`, { tolerate: /Failed to load|net::/ });
    const { fail, mend } = outage(store);
    await page.evaluate(`
      window.heard = {};
      for (const route of ['events', 'events?after=now', 'results', 'live/games']) {
        const source = new EventSource('/api/' + route);
        heard[route] = [];
        source.onmessage = ({ data }) => heard[route].push(JSON.parse(data));
      }`);
    const heard = (route: string) => page.evaluate<{ revision: number }[]>(`heard[${JSON.stringify(route)}]`);
    const revisions = async (route: string) => (await heard(route)).map(({ revision }) => revision);
    await until(() => expect(fail.mock.calls.length).toBeGreaterThanOrEqual(4));
    mend();
    const located = vi.spyOn(store, 'endCursor');
    await until(async () => expect(await revisions('events')).toHaveLength(11));
    await until(async () => expect([located.mock.calls.length, (await heard('live/games')).length]).toEqual([1, 1]));

    await restart(served, () => book.send(game, roll(10)));
    await book.send(game, roll(10));
    await until(async () => expect(await revisions('events')).toEqual([...Array(13).keys()]));
    await until(async () => expect(await revisions('events?after=now')).toEqual([11, 12]));
    await until(async () => expect(await revisions('results')).toEqual([12]));
    await until(async () => expect((await heard('live/games')).at(-1)).toMatchObject({ games: [{ status: 'over' }] }));
  });
});
