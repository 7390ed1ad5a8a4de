import { filter, firstValueFrom } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { playBot } from '../../src/bot/play.js';
import { connect } from '../../src/client/index.js';
import { Seat } from '../../src/client/seat.js';
import { openScorebook } from '../../src/index.js';
import { serve } from '../../src/server/index.js';
import { refusal } from '../domain/tetris/table.js';
import { scratchFolder } from '../scratch.js';
import { describeWithOwnPostgres } from '../store/postgres-cluster.js';

async function hostMatch(settings, store = ':memory:') {
  const book = await openScorebook({ store, data: scratchFolder() });
  const server = await serve(book, { port: 0, log: { write: () => {} } });
  const client = connect(server.url);
  onTestFinished(async () => {
    await client.close();
    await server.close();
    await book.close();
  });

  // Slow gravity, so that a busy machine cannot make the bot lose.
  const { game, token } = await client.create({ type: 'HostMatch', players: 1, tickMs: 60_000, seed: 1, ...settings });
  return {
    client,
    game,
    send: command => client.send(game, command, { token }),
    until: condition => firstValueFrom(client.watch(game).pipe(filter(condition))),
  };
}

test.each(['classic', 'guideline'])('a bot plays %s through a server, and leaves when told to', async rules => {
  const { client, game, until } = await hostMatch({ rules, width: 6, countdownMs: 50 });
  const stop = new AbortController();
  const playing = playBot(client, game, { name: 'Bot', speed: 200, signal: stop.signal });
  await until(view => view.players[0]?.lines >= 20);
  stop.abort();

  expect(await playing).toMatchObject({ status: 'over', players: [{ name: 'Bot', out: 'left' }] });
  expect((await client.audit(game)).ok).toBe(true);
});

test('it waits in the lobby, plays on after a pause, and stops when the host removes it', async () => {
  const { client, game, send, until } = await hostMatch({ players: 3 });
  await client.join(game, 'Ann');
  const playing = playBot(client, game, { name: 'Bot', speed: 200 });
  await until(view => view.players.length === 2);
  await send({ type: 'StartMatch' });
  await until(view => view.players[1].stones > 1);

  await send({ type: 'PauseMatch' });
  const { stones } = (await client.view(game)).players[1];
  await send({ type: 'ResumeMatch' });
  await until(view => view.players[1].stones > stones + 1);

  await send({ type: 'LeaveMatch', player: 'Bot' });
  expect(await playing).toMatchObject({ status: 'playing', players: [{ out: null }, { out: 'left' }] });
});

test.each([
  ['is removed from the lobby', { type: 'LeaveMatch', player: 'Bot' }, 'waiting'],
  ['finds the match abandoned', { type: 'AbandonGame', reason: 'Nobody came' }, 'abandoned'],
])('it stops when it %s', async (_, command, status) => {
  const { client, game, send } = await hostMatch({ players: 2 });
  const spectator = await client.play(game);
  const playing = playBot(client, game, { name: 'Bot' });
  await firstValueFrom(spectator.views.pipe(filter(view => view.players.length === 1)));
  await send(command);
  expect((await playing).status).toBe(status);
});

test('it never sends faster than its speed, and stops at the time limit', async () => {
  const { client, game } = await hostMatch({ timeLimitMs: 500 });
  expect((await playBot(client, game, { name: 'Bot', speed: 10 })).ending).toBe('time-limit');
  const inputs = (await client.history(game)).filter(({ command }) => command?.sender === 'seat:1');
  expect(inputs.length).toBeLessThanOrEqual(7);
});

test('an impossible speed and a taken name are refused', async () => {
  const { client, game } = await hostMatch({ players: 2 });
  for (const speed of [0, NaN, 201]) {
    await expect(playBot(client, game, { name: 'Bot', speed })).rejects.toEqual(refusal('bot.speed'));
  }
  await client.join(game, 'Bot');
  await expect(playBot(client, game, { name: 'Bot' })).rejects.toEqual(refusal('tetris.duplicate-name'));
});

describeWithOwnPostgres('a bot on PostgreSQL', cluster => {
  test('plays on after a restart that took some of its inputs', async () => {
    const { client, game, until } = await hostMatch({}, await cluster().newDatabase());
    const send = vi.spyOn(Seat.prototype, 'send');
    onTestFinished(() => send.mockRestore());
    const stop = new AbortController();
    const playing = playBot(client, game, { name: 'Bot', speed: 50, signal: stop.signal });
    await until(view => view.players[0]?.stones > 1);

    const isRefused = () => send.mock.settledResults.some(({ value }) => value?.code === 'store.unreachable');
    // An outage that begins while the bot waits to see its last input takes none.
    while (!isRefused()) await cluster().restart(() => vi.waitUntil(isRefused, { timeout: 5000 }).catch(() => {}));
    const { stones } = (await client.view(game)).players[0];
    await Promise.race([playing, until(view => view.players[0].stones > stones + 3)]);
    stop.abort();

    expect((await playing).players[0].out).toBe('left');
    expect((await client.audit(game)).ok).toBe(true);
  });
});
