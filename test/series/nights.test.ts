import { describe, expect, test } from 'vitest';
import { openBook } from '../books.js';
import { serveInProcess } from '../server/serving.js';
import { finish } from './playing.js';

const signed = { by: 'Kim', reason: 'As it happened' };
const splitNight = 'test/golden/split-night-1/night.jsonl';
const start = async (book, ...bowlers) => (await book.create({ type: 'StartBowling', bowlers })).game;
const namesIn = async (book, game) => (await book.view(game)).bowlers.map(({ name }) => name);

async function frames(book, game, bowler, ...all: number[][]) {
  for (const balls of all) await book.send(game, { type: 'RecordFrame', bowler, balls });
}

test('a bowler who goes home earns no more handicap', async () => {
  const book = await openBook();
  const first = await start(book, 'Ann', { name: 'Ben', handicap: 30 });
  await finish(book, first, { Ann: 100, Ben: 154 });
  let { game } = await book.next(first);
  await frames(book, game, 'Ben', [10], [10], [9, 0]);
  await book.send(game, { type: 'WithdrawBowler', bowler: 'Ben', ...signed });
  for (const games of [2, 3, 4]) {
    await finish(book, game, { Ann: 90 });
    const { players, winners } = await book.series(first);
    expect(players[1]).toEqual({ name: 'Ben', total: 211, totalWithHandicap: 271, wins: 1 });
    expect(winners).toEqual([games === 2 ? 'Ben' : 'Ann']);
    ({ game } = await book.next(game));
  }
  expect((await book.view<'bowling'>(game)).bowlers[1]).toMatchObject({ absent: true, scoreWithHandicap: 0 });
});

test('a game that was opened and never bowled adds no handicap', async () => {
  const book = await openBook();
  const first = await start(book, { name: 'Ben', handicap: 30 });
  await finish(book, first, { Ben: 100 });
  await book.next(first);
  expect(await book.series(first)).toMatchObject({
    players: [{ totalWithHandicap: 130 }],
    rounds: [{ begun: true }, { begun: false }],
  });
});

test('a score that stands in for an absent bowler counts, but does not win the night', async () => {
  const book = await openBook();
  const game = await start(book, 'Ann', { name: 'Ben', handicap: 30, absent: true });
  await finish(book, game, { Ben: 140, Ann: 100 });
  expect(await book.series(game)).toMatchObject({ players: [{}, { totalWithHandicap: 170 }], winners: ['Ann'] });
});

test('a substitute shares a line, and wins nothing with the pins of another', async () => {
  const book = await openBook();
  const first = await start(book, 'Lee', 'Ann');
  await frames(book, first, 'Lee', ...Array.from({ length: 8 }, () => [10]));
  await book.send(first, { type: 'ReplaceBowler', bowler: 'Lee', name: 'Mo', ...signed });
  await frames(book, first, 'Mo', [0, 0], [0, 0]);
  await finish(book, first, { Ann: 150 });
  const [line] = (await book.view<'bowling'>(first)).bowlers;
  expect(line.frames.map(({ bowler }) => bowler)).toEqual([...Array(8).fill('Lee'), 'Mo', 'Mo']);
  expect((await book.series(first)).winners).toEqual(['Ann']);

  await finish(book, (await book.next(first)).game, { Mo: 90, Ann: 80 });
  expect((await book.series(first)).players).toMatchObject([
    { name: 'Ann', total: 230, wins: 1 },
    { name: 'Lee / Mo', total: 210, wins: 0 },
    { name: 'Mo', total: 90, wins: 1 },
  ]);
});

describe('a mended name', () => {
  async function night(book) {
    const games = [await start(book, 'Ann', 'Bne')];
    for (const Bne of [100, 110]) {
      await finish(book, games.at(-1), { Ann: 150, Bne });
      games.push((await book.next(games.at(-1))).game);
    }
    return games;
  }
  const mend = { type: 'AmendGame', bowler: 'Bne', name: 'Ben', ...signed } as const;

  test.each([1, 2])('after %i games holds for the night, its later games and the standings', async at => {
    const { book, client } = await serveInProcess();
    const games = await night(book);
    const { token } = await book.next(games[at - 1]);
    await client.send(games[at], mend, { token });
    await finish(book, games[2], { Ann: 150, Ben: 120 });
    games.push((await book.next(games[2])).game);
    for (const game of games) expect(await namesIn(book, game)).toEqual(['Ann', 'Ben']);
    expect((await book.standings()).bowlers).toMatchObject([{ name: 'Ann' }, { name: 'Ben', highSeries: 330 }]);
    const [{ corrections }] = (await book.audit(games[1])).games;
    expect(corrections).toMatchObject([{ was: 'Bne', now: 'Ben', sender: 'host', ...signed }]);
  });

  test('holds for the night when it comes over a socket', async () => {
    const { book, client } = await serveInProcess();
    const games = await night(book);
    const scorer = await client.play(games[2], (await book.next(games[1])).token);
    await scorer.send(mend);
    scorer.close();
    expect(await namesIn(book, games[0])).toEqual(['Ann', 'Ben']);
  });

  test('for one game only is another person', async () => {
    const book = await openBook();
    const games = await night(book);
    await book.send(games[1], { ...mend, thisGameOnly: true });
    expect(await namesIn(book, games[0])).toEqual(['Ann', 'Bne']);
    expect((await book.series(games[0])).players.slice(1)).toMatchObject([
      { name: 'Bne', total: 100 },
      { name: 'Ben', total: 110 },
    ]);
  });

  test('stays in its game if another game has both names', async () => {
    const book = await openBook();
    const games = await night(book);
    await book.send(games[2], { type: 'AdmitBowler', bowler: 'Ben', ...signed });
    await book.send(games[1], mend);
    expect(await namesIn(book, games[0])).toEqual(['Ann', 'Bne']);
  });

  /** Each bowler's pins, on which the series and the standings must agree. */
  async function pins(book, game) {
    const totals = Object.fromEntries((await book.series(game)).players.map(({ name, total }) => [name, total]));
    const { bowlers } = await book.standings();
    expect(Object.fromEntries(bowlers.map(each => [each.name, each.pins]))).toEqual(totals);
    return totals;
  }
  async function wholeNight(book) {
    const games = await night(book);
    await finish(book, games[2], { Ann: 150, Bne: 120 });
    return games;
  }

  test('is free for the person whom it really names', async () => {
    const book = await openBook();
    const games = await wholeNight(book);
    await book.send(games[0], { ...mend, name: 'Cy' });
    await book.send(games[2], { ...mend, bowler: 'Cy', name: 'Bne', thisGameOnly: true });
    expect(await pins(book, games[0])).toEqual({ Ann: 450, Cy: 210, Bne: 120 });

    await book.send(games[0], { ...mend, bowler: 'Ann', name: 'Dee' });
    const { game } = await book.next(games[2]);
    await book.send(game, { type: 'ReplaceBowler', bowler: 'Dee', name: 'Ann', ...signed });
    await finish(book, game, { Ann: 250, Bne: 1 });
    expect(await pins(book, game)).toEqual({ Dee: 450, Cy: 210, Bne: 121, Ann: 250 });
  });

  test.each(['Ann>X Bne>Ann X>Bne', 'Ann>X Bne>Y X>Bne Y>Ann', 'Ann>X Bne>Y Y>Ann X>Bne'])(
    'leaves the other games as they were after the swap %s',
    async steps => {
      const book = await openBook();
      const games = await wholeNight(book);
      for (const [bowler, name] of steps.split(' ').map(step => step.split('>')))
        await book.send(games[2], { ...mend, bowler, name });
      expect(await namesIn(book, games[0])).toEqual(['Ann', 'Bne']);
      expect(await pins(book, games[0])).toEqual({ Ann: 420, Bne: 360 });
    },
  );

  test('gives nobody the line that another bowled in an earlier game', async () => {
    const book = await openBook();
    const games = await wholeNight(book);
    await book.send(games[2], { ...mend, bowler: 'Ann', name: 'X' });
    await book.send(games[2], { ...mend, bowler: 'X', name: 'Z', thisGameOnly: true });
    await book.send(games[2], { ...mend, name: 'Ann' });
    expect(await namesIn(book, games[0])).toEqual(['X', 'Bne']);
    expect(await pins(book, games[0])).toEqual({ X: 300, Bne: 210, Z: 150, Ann: 120 });
  });

  test('is not spread by a stranger, nor by the link of another game', async () => {
    const { book, client } = await serveInProcess();
    await book.import(splitNight);
    const [{ game: first }, { game: second }] = (await book.list()).toReversed();
    const other = await client.create({ type: 'StartBowling', bowlers: ['Bne'] });
    for (const token of [undefined, other.token])
      await expect(client.send(second, mend, { token })).rejects.toMatchObject({
        code: expect.stringMatching(/^access/),
      });
    expect(await namesIn(book, first)).toEqual(['Ann', 'Bne']);
  });

  test('that an earlier release stored in one game holds in the standings', async () => {
    const book = await openBook();
    await book.import(splitNight);
    const games = (await book.list()).map(({ game }) => game).toReversed();
    expect(await pins(book, games[0])).toEqual({ Ann: 450, Ben: 330 });
    expect((await book.standings({ name: 'Ben' })).bowlers).toMatchObject([{ games: 3, highSeries: 330 }]);
    await book.send(games[0], { type: 'RecordTotal', bowler: 'Bne', total: 105, ...signed });
    expect(await pins(book, games[0])).toEqual({ Ann: 450, Ben: 335 });

    await book.hide(games[1], { reason: 'A rude title' });
    expect(await pins(book, games[0])).toEqual({ Ann: 300, Bne: 105, Ben: 120 });
    await book.unhide(games[1]);
    expect(await pins(book, games[0])).toEqual({ Ann: 450, Ben: 335 });
    await book.send(games[2], { type: 'AdmitBowler', bowler: 'Bne', ...signed });
    await finish(book, games[2], { Bne: 50 });
    expect(await pins(book, games[0])).toEqual({ Ann: 450, Bne: 155, Ben: 230 });
  });

  test('does not reach a game that counts in a league', async () => {
    const book = await openBook();
    const games = await night(book);
    await book.leagues.start({ name: 'Singles' });
    await book.leagues.take('Singles', { games: [games[0]], week: 1 });
    await book.send(games[2], mend);
    expect([await namesIn(book, games[0]), await namesIn(book, games[1])]).toEqual([
      ['Ann', 'Bne'],
      ['Ann', 'Ben'],
    ]);
  });
});

test('the list has a game’s number, teams, absences and shared lines, and finds a team', async () => {
  const book = await openBook();
  const bowlers = [
    { name: 'Lee', teamName: 'Owls' },
    { name: 'Ben', absent: true },
  ];
  const { game } = await book.create({ type: 'StartBowling', bowlers, gameNumber: 2 });
  await start(book, 'Cy');
  await frames(book, game, 'Lee', [10]);
  await book.send(game, { type: 'ReplaceBowler', bowler: 'Lee', name: 'Mo', ...signed });
  const players = [
    { name: 'Mo', team: 'Owls', sharedWith: ['Lee'] },
    { name: 'Ben', missing: 'absent' },
  ];
  for (const search of ['owls', 'lee']) expect(await book.list({ search })).toMatchObject([{ gameNumber: 2, players }]);
});

test('the list numbers the first game of a night, and no lone game', async () => {
  const book = await openBook();
  const first = await start(book, 'Ann');
  await finish(book, first, { Ann: 100 });
  expect((await book.list())[0]).not.toHaveProperty('gameNumber');
  await book.next(first);
  expect(Object.fromEntries((await book.list()).map(each => [each.gameNumber, each.status]))).toEqual({
    1: 'over',
    2: 'playing',
  });
});

test('Ann and ann are one name, but a stored game that has both goes on', async () => {
  const book = await openBook();
  const refusal = { code: 'bowling.duplicate-name' };
  await expect(start(book, 'Ann', 'ann')).rejects.toMatchObject(refusal);
  const game = await start(book, 'ann', 'Ben');
  await expect(book.send(game, { type: 'AdmitBowler', bowler: 'BEN', ...signed })).rejects.toMatchObject(refusal);
  await book.send(game, { type: 'AmendGame', bowler: 'ann', name: 'Ann', ...signed });

  const stored = await openBook();
  await stored.import('test/golden/rulings-1/namesakes.jsonl');
  const [{ game: old }] = await stored.list();
  expect((await stored.audit(old)).ok).toBe(true);
  expect(await namesIn(stored, (await stored.next(old)).game)).toEqual(['Ann', 'ann']);
});
