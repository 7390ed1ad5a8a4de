import { lastValueFrom, toArray } from 'rxjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, ScorebookError, type ConnectionState } from '../../src/client/index.js';
import { bowling, clientOf, hostMatch, roll, serveInProcess, until } from '../server/serving.js';
import { faultyNetwork } from '../store/faulty-network.js';

/** A server, and a second client that reaches it through a network that can fail. */
async function serveAfar() {
  const server = await serveInProcess();
  const network = await faultyNetwork(server.port);
  onTestFinished(() => network.close());
  return { ...server, network, afar: clientOf(`http://127.0.0.1:${network.port}`) };
}

test('the client gives what the library gives', async () => {
  const { client, book } = await serveInProcess();
  const { game, token } = await client.create({ ...bowling, bowlers: ['Zoë 🎳'] });
  for (let ball = 0; ball < 12; ball++) await client.send(game, roll(10), { token, commandId: `球 ${ball}` });

  const evidence = { claims: { 'Zoë 🎳': 299 }, receipt: await book.receipt(game), key: await book.publicKey() };
  const readings = (from: typeof client | typeof book) =>
    Promise.all([
      from.view(game, { at: 3 }),
      from.list({ search: 'zoe' }),
      from.standings({ basis: 220, percentage: 90 }),
      from.audit(game, evidence),
      from.receipt(game),
      from.publicKey(),
      from.export(game),
      from.export(game, { format: 'csv' }),
      lastValueFrom(from.replay(game).pipe(toArray())),
    ]);
  expect(await readings(client)).toEqual(await readings(book));
});

test('list follows pages to the end, or to its limit', async () => {
  const { client, book } = await serveInProcess();
  await Promise.all(Array.from({ length: 503 }, () => book.create(bowling)));
  expect(await client.list()).toEqual(await book.list());
  expect(await client.list({ limit: 501 })).toHaveLength(501);
});

test("refusals are ScorebookErrors with the server's code", async () => {
  const { client } = await serveInProcess();
  const { game } = await client.create(bowling);
  await expect(client.send(game, roll(1))).rejects.toBeInstanceOf(ScorebookError);
  for (const id of ['none', '', '..', 'a/b'])
    await expect(client.view(id)).rejects.toMatchObject({ code: 'game.unknown' });
  await expect(lastValueFrom(client.watch('none'))).rejects.toMatchObject({ code: 'game.unknown' });
  await expect(client.play(game, 'host.x')).rejects.toMatchObject({ code: 'access.invalid-token' });
  expect(() => connect('localhost:7300')).toThrow('http://');
});

test('a server that was never there is reported', async () => {
  const { afar, network } = await serveAfar();
  network.goDown();
  const outcomes = await Promise.allSettled([afar.view('a'), afar.play('a'), lastValueFrom(afar.events('a'))]);
  expect(outcomes).toMatchObject(Array.from({ length: 3 }, () => ({ reason: { code: 'server.unreachable' } })));
});

test('a command whose reply was lost is stored once, and gives its first result', async () => {
  const { afar, network, book } = await serveAfar();
  network.loseReplyTo('StartBowling');
  const { game, token } = await afar.create(bowling);
  network.loseReplyTo('RollBall');
  expect(await afar.send(game, roll(3), { token })).toMatchObject({ revision: 1, events: [{ type: 'BallRolled' }] });
  expect(network.repliesLost()).toBe(2);
  expect(await book.list()).toMatchObject([{ game, revision: 1 }]);
});

test('events and views go on after a drop, each ball counts once, and closing completes them', async () => {
  const { afar, network, book } = await serveAfar();
  const { game } = await book.create(bowling);
  const [events, views, states]: [number[], number[], ConnectionState[]] = [[], [], []];
  const done = Promise.all([
    afar.events(game, { onConnection: state => states.push(state) }).forEach(({ revision }) => events.push(revision)),
    afar.watch(game).forEach(({ revision }) => views.push(revision)),
  ]);
  await until(() => expect([events, views]).toEqual([[0], [0]]));

  network.goDown();
  for (const pins of [1, 2]) await book.send(game, roll(pins));
  network.recover();
  await until(() => expect(views).toEqual([0, 2]));
  await book.send(game, roll(3));
  await until(() => expect({ events, views }).toEqual({ events: [0, 1, 2, 3], views: [0, 2, 3] }));
  await afar.close();
  await done;
  expect(states).toEqual(['connecting', 'open', 'reconnecting', 'open', 'closed']);
});

describe('a seat', () => {
  test('holds an input as pending until its view shows it', async () => {
    const { client } = await serveInProcess();
    const { game, tokens } = await hostMatch(client, ['A']);
    const seat = await client.play(game, tokens[0]);
    const pendingAtViews: number[] = [];
    seat.views.subscribe(() => pendingAtViews.push(seat.pending.length));

    const sent = seat.send({ type: 'HardDrop' });
    expect(seat.pending).toEqual([{ type: 'HardDrop', player: 'A' }]);
    const { revision } = await sent;
    expect(seat.view).toEqual(await client.view(game, { at: revision }));
    expect(pendingAtViews).toEqual([0, 0]);
    await expect(seat.send({ type: 'PauseMatch' })).rejects.toMatchObject({ code: 'access.forbidden' });
    seat.close();
    await expect(seat.send({ type: 'HardDrop' })).rejects.toMatchObject({ code: 'socket.closed' });
  });

  test('gives a spectator every event from the moment of arrival', async () => {
    const { client } = await serveInProcess();
    const { game, tokens } = await hostMatch(client, ['A'], { tickMs: 60_000 });
    const spectator = await client.play(game);
    const arrival = spectator.view.revision;
    const seen = lastValueFrom(spectator.events.pipe(toArray()));

    const { revision } = await client.send(game, { type: 'HardDrop', player: 'A' }, { token: tokens[0] });
    await until(() => expect(spectator.view.revision).toBe(revision));
    spectator.close();
    expect(await seen).toEqual((await client.history(game)).slice(arrival + 1));
  });

  test('numbers its inputs on from those of an earlier or a second tab', async () => {
    const { client } = await serveInProcess();
    const { game, tokens } = await hostMatch(client, ['A']);
    const first = await client.play(game, tokens[0]);
    await first.send({ type: 'MoveDown' });
    const second = await client.play(game, tokens[0]);
    const { revision } = await second.send({ type: 'MoveDown' });
    await until(() => expect(first.view.revision).toBe(revision));
    await first.send({ type: 'MoveDown' });
    expect((await client.history(game)).flatMap(({ command }) => command?.input ?? [])).toEqual([1, 2, 3]);

    const race = await Promise.allSettled([first.send({ type: 'MoveDown' }), second.send({ type: 'MoveDown' })]);
    expect(race.filter(({ status }) => status === 'rejected')).toMatchObject([
      { reason: { code: 'socket.overtaken' } },
    ]);
  });

  test("keeps the server's played time, which stands still in a pause", async () => {
    const { client } = await serveInProcess();
    const { game, host, tokens } = await hostMatch(client, ['A']);
    const seat = await client.play(game, tokens[0]);
    await until(() => expect(seat.time()).toBeGreaterThan(100));
    await until(() => expect(seat.roundTripMs).toBeGreaterThan(0));

    const { events } = await client.send(game, { type: 'PauseMatch' }, { token: host });
    await until(() => expect(seat.view.status).toBe('paused'));
    const late = await client.play(game);
    expect([seat.time(), late.time()]).toEqual(Array(2).fill(events[0]?.command?.time));
  });

  test('gives up a connection that has gone silent, and sends its input on the next', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { afar, client, network } = await serveAfar();
    const { game, tokens } = await hostMatch(client, ['A']);
    const seat = await afar.play(game, tokens[0]);
    network.goSilent();
    network.recover();
    const sent = seat.send({ type: 'HardDrop' });
    vi.advanceTimersByTime(12_000);
    await sent;
    expect(seat.view.players[0]?.stones).toBe(1);
  });
});
