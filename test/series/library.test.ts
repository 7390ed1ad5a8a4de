import { firstValueFrom, lastValueFrom } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { openBook } from '../books.js';
import { forge } from '../forge.js';
import { darts, throwDarts } from '../games/darts.js';
import { scratchFolder } from '../scratch.js';
import { until } from '../server/serving.js';
import { battle, finish, giveUp, host } from './playing.js';

const night = {
  type: 'StartBowling',
  bowlers: ['Ann', { name: 'Ben', handicap: 30, teamName: 'Owls' }],
  title: 'Week 4',
  league: 'Thursday',
  place: 'Lane 4',
  playedOn: '2026-10-01',
  noTap: 9,
} as const;
const signed = { by: 'Kim', reason: 'mistyped' };

async function firstGame(book, opener: object = night) {
  const { game } = await book.create(opener);
  await finish(book, game, { Ann: 150, Ben: 130 });
  return game;
}

describe('a night of bowling', () => {
  test('the next game keeps the night and its bowlers, and counts up', async () => {
    const book = await openBook();
    const { game } = await book.next(await firstGame(book));
    const { type: _, bowlers: __, ...details } = night;
    expect(await book.view(game)).toMatchObject({
      ...details,
      gameNumber: 2,
      bowlers: [
        { name: 'Ann', score: 0 },
        { name: 'Ben', handicap: 30, teamName: 'Owls' },
      ],
    });
    expect(await book.audit(game)).toMatchObject({ ok: true });
  });

  test('nobody wins a night on which no pin fell, and one pin wins it', async () => {
    const book = await openBook();
    const { game: first } = await book.create({ type: 'StartBowling', bowlers: ['Ann', 'Ben'] });
    await finish(book, first, { Ann: 0, Ben: 0 });
    expect((await book.series(first)).winners).toEqual([]);
    await finish(book, (await book.next(first)).game, { Ann: 0, Ben: 1 });
    expect((await book.series(first)).winners).toEqual(['Ben']);
  });

  test('everyone who asks gets the same game, at once or later, in any process', async () => {
    const data = scratchFolder();
    const [here, there] = [await openBook({ data }), await openBook({ data })];
    const first = await firstGame(here);
    const asked = await Promise.all([here, there, here, there].map(book => book.next(first)));
    const [{ game }] = asked;
    await here.send(game, { type: 'RollBall', pins: 7 });
    expect([...asked, await there.next(first)]).toEqual(Array(5).fill({ game, token: asked[0].token }));
    expect(await here.list()).toHaveLength(2);
    expect((await there.view(game)).revision).toBe(1);
  });

  test('a night that passes midnight keeps its date, and makes one series in the standings', async () => {
    let now = Date.parse('2026-10-01T23:30:00Z');
    const book = await openBook({ store: ':memory:', clock: { now: () => now, setTimeout, clearTimeout } });
    let game = await firstGame(book, { type: 'StartBowling', bowlers: ['Ann', 'Ben'] });
    for (const Ann of [160, 170]) {
      now += 3_600_000;
      ({ game } = await book.next(game));
      await finish(book, game, { Ann, Ben: 100 });
    }
    expect(await book.view(game)).toMatchObject({ playedOn: '2026-10-01', gameNumber: 3 });
    expect((await book.standings()).bowlers[0]).toMatchObject({ name: 'Ann', highSeries: 480 });
  });

  test('any of its games gives the totals, and a correction to the first changes them', async () => {
    const book = await openBook();
    const first = await firstGame(book);
    const { game: second } = await book.next(first);
    const seen = [];
    book.watchSeries(second).subscribe(series => seen.push(series));
    expect((await book.series(first)).winners).toEqual([]);
    await finish(book, second, { Ann: 200, Ben: 140 });

    expect(await book.series(first)).toEqual(await book.series(second));
    expect(await book.series(first)).toMatchObject({
      games: [first, second],
      players: [
        { name: 'Ann', total: 350, totalWithHandicap: 350, wins: 1 },
        { name: 'Ben', total: 270, totalWithHandicap: 330, wins: 1 },
      ],
      winners: ['Ann'],
    });
    await book.send(first, { type: 'RecordTotal', bowler: 'Ann', total: 105, ...signed });
    await until(() => expect(seen.at(-1)).toMatchObject({ winners: ['Ben'], players: [{ total: 305 }, {}] }));
    expect(await book.audit(second)).toMatchObject({ ok: true });
  });

  test('a watcher hears of each new game, and reaches the end when the book closes', async () => {
    const book = await openBook();
    const first = await firstGame(book);
    const last = lastValueFrom(book.watchSeries(first));
    await firstValueFrom(book.watchSeries(first));
    const { game: second } = await book.next(first);
    expect((await firstValueFrom(book.watchSeries(first))).games).toEqual([first, second]);
    await finish(book, second, { Ann: 1, Ben: 2 });
    const { game: third } = await book.next(second);
    await book.send(third, { type: 'RollBall', pins: 4 });
    await book.close();
    expect(await last).toMatchObject({ games: [first, second, third], players: [{ total: 155 }, { total: 132 }] });
  });

  test('a game in play has no next one, and an abandoned one counts for nothing', async () => {
    const book = await openBook();
    const { game } = await book.create(night);
    await book.send(game, { type: 'RollBall', pins: 7 });
    await expect(book.next(game)).rejects.toMatchObject({ code: 'series.unfinished' });
    await book.send(game, { type: 'AbandonGame', reason: 'The lane broke down' });
    await book.next(game);
    expect((await book.series(game)).players.map(({ total }) => total)).toEqual([0, 0]);
  });

  test('a substitute bowls on, and whoever left is absent from the next game', async () => {
    const book = await openBook();
    const { game: first } = await book.create({ type: 'StartBowling', bowlers: ['Ann', 'Ben'] });
    await book.send(first, { type: 'RollBall', pins: 10 });
    await book.send(first, { type: 'WithdrawBowler', bowler: 'Ann', ...signed });
    await book.send(first, { type: 'ReplaceBowler', bowler: 'Ben', name: 'Cy', ...signed });
    await finish(book, first, { Cy: 99 });
    expect((await book.view((await book.next(first)).game)).bowlers).toMatchObject([
      { name: 'Ann', absent: true },
      { name: 'Cy', absent: false },
    ]);
  });

  test.each([0, 1])('a name that is amended in game %i of two keeps one total', async at => {
    const book = await openBook();
    const games = [await firstGame(book)];
    games.push((await book.next(games[0])).game);
    await finish(book, games[1], { Ann: 200, Ben: 100 });
    const seen = [];
    book.watchSeries(games[0]).subscribe(series => seen.push(series));
    await book.send(games[at], { type: 'AmendGame', bowler: 'Ann', name: 'Anne', ...signed });
    await book.send(games[at], { type: 'AmendGame', bowler: 'Anne', name: 'Anna', ...signed });

    const series = await book.series(games[0]);
    expect(series).toMatchObject({
      players: [{ name: 'Anna', total: 350, wins: 1 }, { name: 'Ben' }],
      rounds: [{ scores: { Anna: 150 } }, { scores: { Anna: 200 } }],
      winners: ['Anna'],
    });
    await until(() => expect(seen.at(-1)).toEqual(series));
  });

  test('swapped names and a substitute stay other people', async () => {
    const book = await openBook();
    const { game } = await book.next(await firstGame(book));
    const rename = (bowler, name) => book.send(game, { type: 'AmendGame', bowler, name, ...signed });
    await finish(book, game, { Ann: 1 });
    await rename('Ann', 'Other');
    await rename('Ben', 'Ann');
    await rename('Other', 'Ben');
    await book.send(game, { type: 'ReplaceBowler', bowler: 'Ann', name: 'Cy', ...signed });
    await finish(book, game, { Cy: 2 });
    expect((await book.series(game)).players).toMatchObject([
      { name: 'Ann', total: 150 },
      { name: 'Ben', total: 131 },
      { name: 'Cy', total: 2 },
    ]);
  });

  test('a line that nobody bowled wins no game', async () => {
    const book = await openBook();
    const bowlers = ['Ann', { name: 'Ben', absent: true }, { name: 'Vacant', vacant: true }];
    const { game } = await book.create({ type: 'StartBowling', bowlers });
    await finish(book, game, { Ben: 140, Vacant: 140, Ann: 100 });
    expect((await book.series(game)).players.map(({ wins }) => wins)).toEqual([1, 0, 0]);
  });

  test('an unknown game is refused', async () => {
    const book = await openBook();
    for (const asking of [book.next('nope'), book.series('nope'), firstValueFrom(book.watchSeries('nope'))]) {
      await expect(asking).rejects.toMatchObject({ code: 'game.unknown' });
    }
  });
});

describe('a set of Tetris', () => {
  test('a rematch keeps the settings and seats everyone, until someone has the wins', async () => {
    const book = await openBook();
    const settings = { firstTo: 2, title: 'Final', level: 3, width: 8 };
    const games = [await host(book, ['Ann', 'Ben'], settings)];
    for (const loser of ['Ann', 'Ben']) {
      await giveUp(book, games.at(-1), loser);
      expect((await book.series(games[0])).winners).toEqual([]);
      games.push((await book.next(games.at(-1))).game);
    }
    const players = [{ name: 'Ann' }, { name: 'Ben' }];
    expect(await book.view(games[2])).toMatchObject({ ...settings, status: 'playing', garbage: true, players });
    await giveUp(book, games[2], 'Ann');

    expect(await book.series(games[1])).toMatchObject({ games, players: [{ wins: 1 }, { wins: 2 }], winners: ['Ben'] });
    await expect(book.next(games[2])).rejects.toMatchObject({ code: 'series.over' });
    expect((await book.next(games[0])).game).toBe(games[1]);
    expect(await book.audit(games[2])).toMatchObject({ ok: true });
  });

  test("a host's seed gives each round other stones, and two sets the same", async () => {
    const book = await openBook();
    const stonesOf = async game => (await book.view(game)).players[0].next.join('');
    const sets = [];
    for (const _ of [1, 2]) {
      const game = await host(book, ['Ann', 'Ben'], { seed: 7 });
      const before = await stonesOf(game);
      await giveUp(book, game, 'Ann');
      sets.push([before, await stonesOf((await book.next(game)).game)]);
    }
    expect(sets[0]).toEqual(sets[1]);
    expect(sets[0][1]).not.toBe(sets[0][0]);
  });

  test('a lobby that was abandoned keeps its free seats', async () => {
    const book = await openBook();
    const { game } = await book.create({ ...battle, players: 3 });
    await book.send(game, { type: 'JoinMatch', player: 'Ann' });
    await book.send(game, { type: 'AbandonGame', reason: 'Too early' });
    const view = await book.view((await book.next(game)).game);
    expect(view).toMatchObject({ status: 'waiting', seats: 3, players: [{ name: 'Ann' }] });
  });
});

describe('stored games', () => {
  test.each(['bowling', 'classic', 'guideline'])('the first release’s %s game can be followed', async name => {
    const book = await openBook();
    await book.import(`test/golden/format-1/${name}.jsonl`);
    const [{ game, players }] = await book.list();
    const next = await book.next(game);
    const { games, rounds } = await book.series(game);
    expect(games).toEqual([game, next.game]);
    // The host removed 李 from play in both matches, which costs only that round.
    expect(Object.keys(rounds[1].scores).toSorted()).toEqual(players.map(each => each.name).toSorted());
    expect(await book.audit(next.game)).toMatchObject({ ok: true });
  });

  test("a program's own game begins again as it began", async () => {
    const book = await openBook({ store: ':memory:', games: [darts] });
    const { game } = await book.next(await throwDarts(book, 20, 20, 20));
    await book.send(game, { type: 'ThrowDart', points: 5 });
    expect((await book.series(game)).players).toEqual([{ name: 'Ann', total: 65, totalWithHandicap: 65, wins: 0 }]);
  });

  test('a rewritten game loses its series, and fails the audit of the next', async () => {
    const book = await openBook();
    const first = await firstGame(book);
    const { game: second } = await book.next(first);
    const rewritten = forge(await book.export(first), events => {
      events[1].data.total = events[1].command.body.total = 250;
    });
    const other = await openBook();
    await other.import(rewritten);
    await other.import(Buffer.from(await book.export(second)));

    expect((await other.series(first)).games).toEqual([first]);
    await expect(other.next(first)).rejects.toMatchObject({ code: 'series.diverged' });
    expect((await other.audit(second)).games[0].findings).toMatchObject([{ check: 'integrity', revision: 0 }]);
  });

  test('a series has a stated length', async () => {
    const book = await openBook({ store: ':memory:', games: [darts] });
    let game = await throwDarts(book);
    for (let played = 1; played <= 200; played++) {
      await book.send(game, { type: 'AbandonGame', reason: 'Next' });
      if (played < 200) ({ game } = await book.next(game));
    }
    await expect(book.next(game)).rejects.toMatchObject({ code: 'series.too-long' });
  });
});
