import { describe, expect, test } from 'vitest';
import { openBook } from '../books.js';
import { serveInProcess } from '../server/serving.js';
import { battle, giveUp, host } from './playing.js';

const ruling = { type: 'AwardMatch', by: 'Kim', reason: 'The line went down' } as const;
const invited = { ...battle, firstTo: 2, invited: ['Ann', 'Ben'] };

const winsIn = (rows: readonly { name: string; wins: number }[]) =>
  Object.fromEntries(rows.filter(({ wins }) => wins > 0).map(({ name, wins }) => [name, wins]));

async function expectWins(book, game, wins: Record<string, number>, winners: string[]) {
  const series = await book.series(game);
  expect([winsIn(series.players), winsIn((await book.standings()).players)]).toEqual([wins, wins]);
  expect(series.winners).toEqual(winners);
}

/** A book whose time moves only when it is told to. */
async function timedBook() {
  let now = 0;
  const book = await openBook({ store: ':memory:', clock: { now: () => now, setTimeout: () => 0, clearTimeout() {} } });
  return { book, wait: (ms: number) => (now += ms) };
}

test('a drawn round is nobody’s, and the set goes on', async () => {
  const { book, wait } = await timedBook();
  let game = await host(book, ['Ann', 'Ben'], { firstTo: 2, timeLimitMs: 1000 });
  for (const _ of [1, 2]) {
    wait(1000);
    await book.send(game, { type: 'HardDrop', player: 'Ann' });
    expect((await book.view<'tetris'>(game)).winners).toEqual(['Ann', 'Ben']);
    await expectWins(book, game, {}, []);
    ({ game } = await book.next(game));
  }
  await giveUp(book, game, 'Ben');
  await expectWins(book, game, { Ann: 1 }, []);
});

test('whoever misses a round, or is removed from play, is back for the next with their own token', async () => {
  const { book, client } = await serveInProcess();
  const { game: first, token } = await client.create(invited);
  const [ann, ben] = await client.invitations(first, { token });
  for (const each of [ann, ben]) await client.join(first, each.player, { token: each.token });
  await client.send(first, { type: 'LeaveMatch', player: 'Ben' }, { token });

  const { game: second } = await client.next(first, { token: ann.token });
  await book.send(second, { type: 'StartMatch' });
  const late = await client.next(first, { token: ben.token });
  await giveUp(book, second, 'Ann');
  await expectWins(book, first, { Ann: 1 }, []);

  const { game: third } = await client.next(second, { token: late.token });
  expect(await book.view(third)).toMatchObject({ players: [{ name: 'Ben' }], awaited: ['Ann'] });
});

test("a host's next seats nobody who missed the round, whose empty seat could win the next", async () => {
  const book = await openBook();
  const { game } = await book.create(invited);
  await book.send(game, { type: 'JoinMatch', player: 'Ann' });
  await book.send(game, { type: 'StartMatch' });
  await giveUp(book, game, 'Ann');
  expect(await book.view((await book.next(game)).game)).toMatchObject({ status: 'waiting', awaited: ['Ben'] });
});

describe('AwardMatch', () => {
  test('mends a walkover that went to the wrong player in an empty lobby', async () => {
    const book = await openBook();
    const { game } = await book.create(invited);
    for (const player of ['Ann', 'Ben', 'Ann', 'Ben']) {
      await book.send(game, { ...ruling, player, set: true });
      await expectWins(book, game, { [player]: 1 }, [player]);
      expect(await book.view(game)).toMatchObject({ ranking: [player], winners: [player] });
      expect(await book.list()).toMatchObject([{ winners: [player] }]);
    }
    expect((await book.standings()).players).toMatchObject([{ name: 'Ben' }]);
    expect((await book.log(game)).at(-1)?.sentence).toContain('Ben is put in seat 2 by the ruling.');
    expect((await book.audit(game)).ok).toBe(true);
  });

  test('leaves no round to sit down in, once it has decided the set behind a lobby', async () => {
    const { book, client } = await serveInProcess();
    const { game } = await book.create(invited);
    const seats = await book.invitations(game);
    for (const { player, token } of seats) await client.join(game, player, { token });
    await giveUp(book, game, 'Ben');
    const { game: lobby } = await client.next(game, { token: seats[0].token });
    await book.send(game, { ...ruling, player: 'Ben', set: true });
    await expect(client.next(game, { token: seats[1].token })).rejects.toMatchObject({ code: 'series.over' });
    await book.send(game, { ...ruling, player: 'Ben' });
    await client.next(game, { token: seats[1].token });
    expect((await book.view(lobby)).status).toBe('playing');
  });

  test('gives a walkover in the lobby, but not to the one who stayed away', async () => {
    const book = await openBook();
    const { game } = await book.create(invited);
    await book.send(game, { type: 'JoinMatch', player: 'Ann' });
    await expect(book.send(game, { ...ruling, player: 'Ben' })).rejects.toMatchObject({ code: 'tetris.absent' });
    await expect(book.send(game, { ...ruling, player: 'Cy' })).rejects.toMatchObject({ code: 'tetris.unknown-player' });
    await book.send(game, { ...ruling, player: 'Ann' });
    expect(await book.view(game)).toMatchObject({ status: 'over', ending: 'awarded', winners: ['Ann'] });
    expect(await book.list()).toMatchObject([{ winners: ['Ann'] }]);
    await expect(book.send(game, { ...ruling, player: 'Ben' })).rejects.toMatchObject({ code: 'tetris.absent' });
    await expectWins(book, game, { Ann: 1 }, []);
    expect(await book.view((await book.next(game)).game)).toMatchObject({ seats: 2, invited: ['Ann', 'Ben'] });
  });

  test('changes a result and settles its dispute, and leaves the scores', async () => {
    const book = await openBook();
    const game = await host(book, ['Ann', 'Ben'], { firstTo: 1 });
    await book.send(game, { type: 'HardDrop', player: 'Ann' });
    await giveUp(book, game, 'Ben');
    await book.send(game, { type: 'OpenDispute', by: 'Ben', against: 'Ann', reason: 'I was cut off' });
    const { scores } = await book.receipt(game);
    await expect(book.send(game, { ...ruling, player: 'Ben', dispute: 2 })).rejects.toMatchObject({
      code: 'dispute.unknown',
    });
    await book.send(game, { ...ruling, player: 'Ben', dispute: 1 });

    expect(await book.view(game)).toMatchObject({ ranking: ['Ben', 'Ann'], disputes: [{ status: 'upheld' }] });
    await expectWins(book, game, { Ben: 1 }, ['Ben']);
    const corrections = [{ what: 'winner', was: 'Ann', now: 'Ben', by: 'Kim', sender: 'local' }];
    expect(await book.audit(game)).toMatchObject({ ok: true, games: [{ scores, corrections }] });
    expect((await book.log(game)).at(-2)?.sentence).toContain('Kim awards the round to Ben: The line went down');
  });

  test('gives the set, leaves a played round with its winner, and is mended by a later ruling', async () => {
    const { book, wait } = await timedBook();
    const first = await host(book, ['Ann', 'Ben'], { firstTo: 3 });
    await giveUp(book, first, 'Ann');
    const { game: second } = await book.next(first);
    await book.send(second, { ...ruling, player: 'Ben', set: true });
    await expectWins(book, first, { Ben: 2 }, ['Ben']);
    await expect(book.next(second)).rejects.toMatchObject({ code: 'series.over' });

    wait(1);
    await book.send(first, { ...ruling, player: 'Ann', set: true });
    await expectWins(book, first, { Ben: 2 }, ['Ann']);
    for (const game of [first, second]) await book.send(game, { ...ruling, player: 'Ben' });
    await expectWins(book, first, { Ben: 2 }, []);
  });

  test('leaves one winner when it gives a second player the wins', async () => {
    const book = await openBook();
    const games = [await host(book, ['Ann', 'Ben', 'Cy'], { firstTo: 2 })];
    for (const losers of [
      ['Ann', 'Ben'],
      ['Ben', 'Cy'],
      ['Ann', 'Cy'],
      ['Ann', 'Cy'],
    ]) {
      if ((await book.view(games[0])).status === 'over') games.push((await book.next(games.at(-1))).game);
      await giveUp(book, games.at(-1), ...losers);
    }
    await book.send(games[0], { ...ruling, player: 'Ann' });
    await expectWins(book, games[0], { Ann: 2, Ben: 2 }, ['Ann']);
  });

  test('is refused for a game of one', async () => {
    const book = await openBook();
    const sending = book.send(await host(book, ['Ann']), { ...ruling, player: 'Ann' });
    await expect(sending).rejects.toMatchObject({ code: 'tetris.no-opponent' });
  });
});

test('solo retries are attempts with their times, and no wins', async () => {
  const { book, wait } = await timedBook();
  const sprint = { type: 'HostMatch', players: 1, width: 4, lineGoal: 1, tickMs: 60_000 } as const;
  let { game } = await book.create({ ...sprint, seed: 1 });
  await book.send(game, { type: 'JoinMatch', player: 'Ann' });
  const times = [];
  for (let attempt = 0; attempt < 12; attempt++) {
    while ((await book.view(game)).status === 'playing') {
      wait(100);
      await book.send(game, { type: 'HardDrop', player: 'Ann' });
    }
    times.push((await book.view<'tetris'>(game)).players[0].finishedMs ?? undefined);
    ({ game } = await book.next(game));
  }
  expect(times).toEqual(expect.arrayContaining([undefined, expect.any(Number)]));
  const { attempts, rounds } = await book.series(game);
  expect(attempts).toEqual({ count: 13, by: 'time', best: Math.min(...times.filter(Boolean)) });
  expect(rounds.slice(0, -1).map(round => round.times?.Ann)).toEqual(times);
  await expectWins(book, game, {}, []);
});

test('a paused attempt is not the best of the attempts, as it is not in the standings', async () => {
  const book = await openBook();
  const first = await host(book, ['Ann'], { garbage: false });
  const drop = (game: string) => book.send(game, { type: 'HardDrop', player: 'Ann' });
  await drop(first);
  await giveUp(book, first, 'Ann');
  const { game } = await book.next(first);
  for (const type of ['PauseMatch', 'ResumeMatch'] as const) await book.send(game, { type });
  for (const _ of [1, 2, 3]) await drop(game);
  await giveUp(book, game, 'Ann');
  const { attempts, rounds } = await book.series(game);
  expect(rounds[1].scores.Ann).toBeGreaterThan(rounds[0].scores.Ann);
  expect(attempts).toEqual({ count: 2, by: 'score', best: rounds[0].scores.Ann });
});
