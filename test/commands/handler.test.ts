import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CommandHandler } from '../../src/commands/handler.js';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { streamTypesWith } from '../../src/games/stream-types.js';
import { seal } from '../../src/history/chain.js';
import { openStore } from '../../src/store/open.js';

const games = streamTypesWith();
const local = { sender: 'local' } as const;
const roll = (pins: number) => [{ type: 'RollBall', pins }];
const parsed = ({ lines }) => lines.map(line => JSON.parse(line));

async function setUp(opener: object = { type: 'StartBowling', bowlers: ['A'] }) {
  const store = await openStore({ store: ':memory:', data: '.' });
  onTestFinished(() => store.close());
  const handler = new CommandHandler(store, games);
  const { game } = await handler.create([opener], local);
  const stored = async () => {
    const lines: string[] = [];
    for await (const page of store.read(game, 0)) lines.push(...page);
    return parsed({ lines });
  };
  const balls = async () => (await stored()).slice(1).map(event => event.data.pins);
  return { store, handler, other: new CommandHandler(store, games), game, stored, balls };
}

async function setUpMatch() {
  const made = await setUp({ type: 'HostMatch', players: 2, tickMs: 60_000 });
  await made.handler.send(made.game, [{ type: 'JoinMatch', player: 'A' }], local);
  await made.handler.send(made.game, [{ type: 'JoinMatch', player: 'B' }], local);
  const [a, b] = (await made.stored()).filter(({ type }) => type === 'PlayerJoined').map(({ data }) => data.seat);
  return { ...made, seatA: `seat:${a}` as const, seatB: `seat:${b}` as const };
}

describe('the queue', () => {
  test('commands that wait together are decided in order and share one commit', async () => {
    const { store, handler, game, balls } = await setUp();
    const append = vi.spyOn(store, 'append');
    const results = await Promise.all([1, 2, 3, 4].map(pins => handler.send(game, roll(pins), local)));
    expect(results.map(({ revision }) => revision)).toEqual([1, 2, 3, 4]);
    expect(await balls()).toEqual([1, 2, 3, 4]);
    expect(append).toHaveBeenCalledTimes(1);
  });

  test('a long queue is stored in order, in commits that EventStoreDB would take', async () => {
    const { store, handler, game } = await setUp();
    const append = vi.spyOn(store, 'append');
    const dispute = [{ type: 'OpenDispute', by: 'A', against: 'A', reason: '長'.repeat(500) }];
    const results = await Promise.all(Array.from({ length: 400 }, () => handler.send(game, dispute, local)));
    expect(results.map(({ revision }) => revision)).toEqual(results.map((_, index) => index + 1));
    const bytes = append.mock.calls.map(([, , lines]) => Buffer.byteLength(lines.join('')));
    expect(bytes.reduce((sum, each) => sum + each)).toBeGreaterThan(2 ** 20);
    expect(Math.max(...bytes)).toBeLessThan(2 ** 19);
  });

  test('a refusal among them stores nothing and fails no other', async () => {
    const { handler, game, balls } = await setUp();
    const results = await Promise.allSettled([7, 7, 3].map(pins => handler.send(game, roll(pins), local)));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(await balls()).toEqual([7, 3]);
  });

  test('a request of several commands is stored all or none', async () => {
    const { handler, game, balls } = await setUp();
    await expect(handler.send(game, [...roll(7), ...roll(7)], local)).rejects.toMatchObject({
      code: 'bowling.too-many-pins',
    });
    expect(await balls()).toEqual([]);
  });

  test('a failed commit acknowledges nothing and leaves no tentative state', async () => {
    const { store, handler, game, balls } = await setUp();
    vi.spyOn(store, 'append').mockRejectedValueOnce(new ScorebookError('store.full', 'The disk is full.'));
    await expect(handler.send(game, roll(7), local)).rejects.toMatchObject({ code: 'store.full' });
    expect(await handler.send(game, roll(8), local)).toMatchObject({ revision: 1 });
    expect(await balls()).toEqual([8]);
  });

  test('a failed commit fails those that wait behind it, so that none overtakes it', async () => {
    const { store, handler, game, balls } = await setUp();
    vi.spyOn(store, 'append').mockRejectedValueOnce(new ScorebookError('store.full', 'The disk is full.'));
    const results = await Promise.allSettled([7, 2].map(pins => handler.send(game, roll(pins), local)));
    expect(results).toMatchObject(Array(2).fill({ reason: { code: 'store.full' } }));
    expect(await balls()).toEqual([]);
  });

  test('two players who move in the same instant both move', async () => {
    const { handler, other, game } = await setUpMatch();
    const moves = await Promise.all([
      handler.send(game, [{ type: 'MoveLeft', player: 'A' }], local),
      other.send(game, [{ type: 'MoveRight', player: 'B' }], local),
    ]);
    expect(moves.flatMap(parsed).map(({ data }) => [data.player, data.columns])).toEqual([
      ['A', -1],
      ['B', 1],
    ]);
  });

  test('a game past its limit of events takes no more', async () => {
    const { handler, game } = await setUp();
    await handler.send(game, roll(1), { ...local, eventLimit: 2 });
    await expect(handler.send(game, roll(1), { ...local, eventLimit: 2 })).rejects.toMatchObject({
      code: 'limit.events',
    });
  });

  test('wall time never runs backwards within a game', async () => {
    const { handler, game, stored } = await setUp();
    vi.spyOn(Date, 'now').mockReturnValue(0);
    onTestFinished(() => void vi.restoreAllMocks());
    await handler.send(game, roll(1), local);
    const [started, rolled] = await stored();
    expect(rolled.at).toBe(started.at);
  });
});

describe('another writer', () => {
  test('a conflict makes the command be decided again on the new state', async () => {
    const { handler, other, game, balls } = await setUp();
    await other.send(game, roll(7), local);
    await expect(handler.send(game, roll(7), local)).rejects.toMatchObject({ code: 'bowling.too-many-pins' });
    expect(await balls()).toEqual([7]);
  });

  test('a command that loses every race is given up after half a minute', async () => {
    const { store, handler, game } = await setUp();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const append = vi.spyOn(store, 'append');
    for (const ms of [29_999, 1]) append.mockImplementationOnce(async () => (vi.advanceTimersByTime(ms), 'conflict'));
    await expect(handler.send(game, roll(1), local)).rejects.toMatchObject({ code: 'game.contended' });
    expect(append).toHaveBeenCalledTimes(2);
  });

  test('a slow read does not put back a state that a commit has overtaken', async () => {
    const { store, handler, game } = await setUp();
    vi.spyOn(store, 'read').mockImplementationOnce(async function* () {
      await handler.send(game, roll(1), local);
      yield* [];
    });
    await handler.load(game);
    expect(handler.lastSeen(game)).toMatchObject({ revision: 1 });
  });

  test('nothing is appended after an event from a newer release', async () => {
    const { store, handler, game, stored } = await setUp();
    const { hash } = await handler.load(game);
    const event = { at: new Date().toISOString(), data: {}, game, revision: 1, type: 'BallTeleported', v: 1 };
    await store.append(game, 1, [seal(hash, event).line]);
    await expect(handler.send(game, roll(1), local)).rejects.toMatchObject({ code: 'history.too-new' });
    expect(await stored()).toHaveLength(2);
  });

  test('a stale state refuses nothing that the true one allows', async () => {
    const { handler, other, game, balls } = await setUp();
    await handler.send(game, roll(7), local);
    await other.send(game, roll(3), local);
    await handler.send(game, roll(9), local);
    expect(await balls()).toEqual([7, 3, 9]);
  });
});

describe('command ids', () => {
  const once = { ...local, commandId: 'lane-4-ball-1' };

  test('a command sent again gives the first result, at once or later, here or elsewhere', async () => {
    const { handler, other, game, balls } = await setUp();
    const [first, twin] = await Promise.all([handler.send(game, roll(4), once), handler.send(game, roll(4), once)]);
    await handler.send(game, roll(5), local);
    expect(twin).toEqual({ ...first, repeated: true });
    expect(await other.send(game, roll(4), once)).toEqual(twin);
    expect(await balls()).toEqual([4, 5]);
  });

  test('a command whose reply was lost is not stored twice', async () => {
    const { store, handler, game, balls } = await setUp();
    const append = store.append.bind(store);
    vi.spyOn(store, 'append').mockImplementationOnce(async (...given) => {
      await append(...given);
      throw new ScorebookError('store.unreachable', 'The store went away.');
    });
    await expect(handler.send(game, roll(4), once)).rejects.toMatchObject({ code: 'store.unreachable' });
    expect(await handler.send(game, roll(4), once)).toMatchObject({ revision: 1, repeated: true });
    expect(await balls()).toEqual([4]);
  });

  test('the first result includes what the rules followed it up with', async () => {
    const { handler, other, game } = await setUp({ type: 'HostMatch', players: 1, tickMs: 60_000 });
    const join = [{ type: 'JoinMatch', player: 'A' }];
    const first = await handler.send(game, join, once);
    await handler.send(game, [{ type: 'MoveLeft', player: 'A' }], local);
    expect(parsed(first).map(({ type }) => type)).toEqual([
      'PlayerJoined',
      'MatchStarted',
      'StonesDealt',
      'StoneSpawned',
    ]);
    expect(await other.send(game, join, once)).toEqual({ ...first, repeated: true });
  });

  test('a command that caused nothing leaves its id free', async () => {
    const { handler, game } = await setUpMatch();
    const move = (type: string, sending = local) => handler.send(game, [{ type, player: 'A' }], sending);
    while ((await move('MoveLeft')).lines.length > 0);
    const [blocked] = await Promise.all([move('MoveLeft', once), move('MoveRight')]);
    expect(blocked.lines).toEqual([]);
    expect(parsed(await move('MoveLeft', once))).toMatchObject([{ data: { columns: -1 } }]);
  });

  test('an id used for other content is refused, but is free for another sender', async () => {
    const { handler, game, balls } = await setUp();
    await handler.send(game, roll(4), once);
    await expect(handler.send(game, roll(5), once)).rejects.toMatchObject({ code: 'command.id-reused' });
    await handler.send(game, roll(5), { ...once, sender: 'host' });
    expect(await balls()).toEqual([4, 5]);
  });

  test('a create sent again comes to the same game, and its history does not hold the id', async () => {
    const { handler, other } = await setUp();
    const opener = [{ type: 'StartBowling', bowlers: ['A'] }];
    const first = await handler.create(opener, once);
    expect(await other.create(opener, once)).toEqual({ ...first, repeated: true });
    expect(first.lines.join()).not.toContain(once.commandId);
  });

  test("a guest's id must be too long to guess", async () => {
    const { handler } = await setUp();
    await expect(
      handler.create([{ type: 'StartBowling', bowlers: ['A'] }], { sender: 'guest', commandId: 'game-1' }),
    ).rejects.toThrow('16 to 256 characters');
  });

  test("a guest's id is long enough at 16 characters", async () => {
    const { handler } = await setUp();
    const create = (length: number) =>
      handler.create([{ type: 'StartBowling', bowlers: ['A'] }], { sender: 'guest', commandId: 'x'.repeat(length) });
    await expect(create(15)).rejects.toThrow('16 to 256 characters');
    expect(await create(16)).toMatchObject({ revision: 0 });
  });

  test('the id of a request of several commands is recorded once, on the first', async () => {
    const { handler, other, game } = await setUp();
    const request = [...roll(4), ...roll(5)];
    const first = await handler.send(game, request, once);
    expect(parsed(first).map(({ command }) => 'id' in command)).toEqual([true, false]);
    expect(await other.send(game, request, once)).toMatchObject({ repeated: true });
  });

  test("an input at or below its seat's stored number is acknowledged and ignored", async () => {
    const { handler, other, game, seatA, seatB } = await setUpMatch();
    const left = (player: string) => [{ type: 'MoveLeft', player }];
    await handler.send(game, left('A'), { sender: seatA, input: 5 });
    expect((await other.send(game, left('A'), { sender: seatA, input: 5 })).lines).toEqual([]);
    expect((await other.send(game, left('A'), { sender: seatA, input: 6 })).lines).toHaveLength(1);
    expect((await other.send(game, left('B'), { sender: seatB, input: 1 })).lines).toHaveLength(1);
  });
});

describe('access', () => {
  const moveA = { type: 'MoveLeft', player: 'A' };
  const dispute = { type: 'OpenDispute', by: 'A', against: 'B', reason: 'Too high' };

  test.each([
    ['guest', moveA, 'access.token-needed'],
    ['host', moveA, 'access.forbidden'],
    ['operator', moveA, 'access.forbidden'],
    ['clock', moveA, 'access.forbidden'],
    ['B', moveA, 'access.forbidden'],
    ['B', dispute, 'access.forbidden'],
    ['A', { type: 'PauseMatch' }, 'access.forbidden'],
    ['seat:99', moveA, 'access.forbidden'],
    ['local', { type: 'Tick' }, 'access.forbidden'],
    ['operator', { type: 'Tick' }, 'access.forbidden'],
    ['local', { type: 'RollBall', pins: 1 }, 'game.wrong-kind'],
    ['A', moveA, 'accepted'],
    ['A', dispute, 'accepted'],
    ['host', { type: 'LeaveMatch', player: 'A' }, 'accepted'],
    ['operator', { type: 'PauseMatch' }, 'accepted'],
  ])('%s sending %j: %s', async (who, command, outcome) => {
    const { handler, game, seatA, seatB } = await setUpMatch();
    const sent = handler.send(game, [command], { sender: { A: seatA, B: seatB }[who] ?? who });
    expect(await sent.then(() => 'accepted').catch(error => error.code)).toBe(outcome);
  });
});

test.each(['nothing', '', 'no\0such'])('the game %j is unknown', async name => {
  const { handler } = await setUp();
  await expect(handler.send(name, roll(1), local)).rejects.toMatchObject({ code: 'game.unknown' });
});

test('only create takes a command that creates a game, and it takes no other', async () => {
  const { handler, game } = await setUp();
  await expect(handler.send(game, [{ type: 'HostMatch', players: 1 }], local)).rejects.toThrow('creates a game');
  await expect(handler.create(roll(1), local)).rejects.toThrow('begins with StartBowling or HostMatch, not RollBall');
});
