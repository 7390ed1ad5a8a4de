import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { MatchClock } from '../../src/commands/clock.js';
import { CommandHandler } from '../../src/commands/handler.js';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { timeSourceOf } from '../../src/commands/time-source.js';
import { streamTypesWith } from '../../src/games/stream-types.js';
import { openStore } from '../../src/store/open.js';

const games = streamTypesWith();
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** A started one-player match, and two servers that could drive it. */
async function setUp() {
  const store = await openStore({ store: ':memory:', data: '.' });
  const errors: unknown[] = [];
  const [one, two] = [1, 2].map(() => {
    const handler = new CommandHandler(store, games);
    return { handler, clock: new MatchClock(store, handler, timeSourceOf(true), error => errors.push(error)) };
  });
  onTestFinished(async () => {
    for (const { clock } of [one, two]) clock.close();
    await store.close();
  });
  const { game } = await one.handler.create([{ type: 'HostMatch', players: 1 }], { sender: 'local' });
  const send = (command: object) => one.handler.send(game, [command], { sender: 'local' });
  await send({ type: 'JoinMatch', player: 'A' });

  const pass = async (ms: number) => {
    for (let passed = 0; passed < ms; passed += 50) {
      await vi.advanceTimersByTimeAsync(50);
      await nextTurn();
      await Promise.all([one.handler.idle(), two.handler.idle()]);
    }
  };
  const ticks = async () => {
    const times: number[] = [];
    for await (const page of store.read(game, 0)) {
      for (const { command } of page.map(line => JSON.parse(line))) {
        if (command?.sender === 'clock') times.push(command.time);
      }
    }
    return times;
  };
  return { store, one, two, game, send, pass, ticks, errors };
}

test('the clock ticks every 500 ms of a match that it drives, and not before', async () => {
  const { one, game, pass, ticks } = await setUp();
  await pass(400);
  one.clock.drive(game);
  await pass(1200);
  expect(await ticks()).toEqual([500, 1000, 1500]);
});

test('two servers keep the pace of one, and one carries on alone', async () => {
  const { one, two, game, pass, ticks } = await setUp();
  one.clock.drive(game);
  two.clock.attend(game);
  await pass(1000);
  one.clock.close();
  await pass(1000);
  expect(await ticks()).toEqual([500, 1000, 1500, 2000]);
});

test('played time stands still in a pause, and a server that attends sees another resume it', async () => {
  const { two, game, send, pass, ticks } = await setUp();
  two.clock.attend(game);
  await pass(700);
  await send({ type: 'PauseMatch' });
  await pass(5000);
  await send({ type: 'ResumeMatch' });
  await pass(400);
  expect(await ticks()).toEqual([500, 1000]);
});

test('after an outage play resumes from the deadline that was missed', async () => {
  const { one, game, pass, ticks } = await setUp();
  vi.advanceTimersByTime(3_600_000);
  one.clock.drive(game);
  await pass(600);
  const [first, second, ...more] = await ticks();
  expect([first, second, more]).toEqual([500, 1000, []]);
});

test.each(['store.unreachable', 'game.contended'])('the clock reports %s and tries again', async code => {
  const { store, one, game, pass, ticks, errors } = await setUp();
  const outage = new ScorebookError(code, 'The tick was not stored.');
  vi.spyOn(store, 'append').mockRejectedValueOnce(outage);
  one.clock.drive(game);
  await pass(1500);
  expect(errors).toEqual([outage]);
  expect(await ticks()).toEqual([1000, 1500]);
});

test('the clock reports a damaged history once, and does not try again', async () => {
  const { store, one, game, pass, ticks, errors } = await setUp();
  const damage = new ScorebookError('history.damaged', 'The game is damaged.');
  vi.spyOn(store, 'append').mockRejectedValueOnce(damage);
  one.clock.drive(game);
  await pass(1500);
  expect([errors, await ticks()]).toEqual([[damage], []]);
});

test('a closed clock sets no timer', async () => {
  const { one, game } = await setUp();
  one.clock.close();
  const before = vi.getTimerCount();
  one.clock.drive(game);
  expect(vi.getTimerCount()).toBe(before);
});
