import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { initial, weekOf } from '../../src/domain/league/state.js';
import { requireRoom } from '../../src/services/leagues/counting.js';
import { openBook } from '../books.js';
import { linesOf, sheetOf, signed, startDuel, startLeague } from './secretary.js';
import { Club } from './simulation/club.js';

const week1 = sheetOf('1,Owls,Larks,Ann,150,160,170', '1,Larks,Owls,Di,140,140,140');
const live = async (book: Scorebook) => (await book.list()).filter(({ status }) => status !== 'abandoned');

async function twoLeagues() {
  const league = await startDuel();
  const { token } = await league.book.leagues.start({ name: 'M' });
  return { ...league, other: { token } };
}

async function storeTotal(book: Scorebook, league: string, options = {}) {
  const bowlers = [{ name: 'Ann', teamName: 'Owls' }];
  const { game, token } = await book.create({ type: 'StartBowling', bowlers, league, week: 1, gameNumber: 1 }, options);
  await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 150 });
  return { game, token };
}

test('two leagues that import one sheet each have games of their own', async () => {
  const { book, table, other } = await twoLeagues();
  await book.leagues.import('L', week1);
  const { games } = await book.leagues.import('M', week1, other);
  expect(games.map(({ outcome, warnings }) => [outcome, warnings])).toEqual(Array(6).fill(['added', []]));
  const before = await table();
  const mended = sheetOf('1,Owls,Larks,Ann,150,160,99', '1,Larks,Owls,Di,140,140,140');
  await book.leagues.import('M', mended, { update: true, ...other });
  expect((await book.leagues.bowler('M', 'Ann')).next.average).toBe(136);
  expect(await table()).toEqual(before);
  expect((await book.leagues.import('L', week1)).games.map(({ outcome }) => outcome)).toEqual(
    Array(6).fill('unchanged'),
  );
  expect(await book.list()).toHaveLength(12);
});

test('a game that counts in one league must be released before another takes it', async () => {
  const { book, send, refuses } = await twoLeagues();
  const games = [(await storeTotal(book, 'L')).game];
  await book.leagues.take('L');
  await refuses(() => book.leagues.take('M', { games }), 'league.unfit-game', 'counts in L');
  await send({ type: 'ReleaseGames', games, ...signed });
  await book.leagues.take('M', { games });
  expect(await book.leagues.games('M')).toEqual(games);
  await refuses(() => book.leagues.take('L', { games }), 'league.unfit-game', 'counts in M');
});

test("a bare take leaves out whatever another league's secretary has given its name", async () => {
  const { book, other } = await twoLeagues();
  await storeTotal(book, 'L', other);
  const { game, token } = await storeTotal(book, 'M', other);
  await book.send(game, { type: 'AmendGame', league: 'L', ...signed }, { token });
  await book.next(game, { token });
  const { warnings } = await book.leagues.take('L');
  expect(await book.leagues.games('L')).toEqual([]);
  expect(warnings).toEqual([
    expect.stringContaining('1 game that no official started'),
    expect.stringContaining('2 games that no official meant for this league'),
  ]);
});

test("closing a week ends a scorer's link, though the first ball came in the game's first millisecond", async () => {
  const clock = { now: () => 1_800_000_000_000, setTimeout: () => undefined, clearTimeout() {} };
  const { book } = await startDuel({}, await openBook({ store: ':memory:', clock }));
  const { game, token } = await storeTotal(book, 'L');
  await book.leagues.take('L');
  await book.leagues.closeWeek('L', 1);
  const total = { type: 'RecordTotal', bowler: 'Ann', total: 300, ...signed } as const;
  await expect(book.send(game, total, { token })).rejects.toMatchObject({ code: 'access.invalid-token' });
});

test("a league's standings have a bowler's game as soon as its sheet does", async () => {
  const { book } = await startDuel();
  const lines = [
    { bowler: 'Ann', team: 'Owls' },
    { bowler: 'Di', team: 'Larks' },
  ];
  const { game } = await book.leagues.openLanes('L', { week: 1, team: 'Owls', number: 1, lines });
  await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 180 });
  expect((await book.standings({ league: 'L' })).bowlers).toMatchObject([{ name: 'Ann', games: 1, pins: 180 }]);
});

describe('on two servers', () => {
  async function openClub() {
    const club = await Club.open();
    onTestFinished(() => club.close());
    return club;
  }
  const night = (ann: string) => ({ week: 1, lines: linesOf('Owls', `Ann ${ann}`), ...signed });

  test.each([0, 1, 2, 3])('two phones with no bowler in common get one game, if one lags by %i', async lag => {
    const club = await openClub();
    club.servers[0].connection.delays = [lag];
    const opened = await Promise.all(
      ['Ann', 'Boris'].map((bowler, at) =>
        club.servers[at].book.leagues.openLanes('Monday', {
          week: 1,
          team: 'Owls',
          number: 1,
          lines: [{ bowler, team: 'Owls' }],
        }),
      ),
    );
    expect(opened[0].game).toBe(opened[1].game);
    expect(await club.book.list()).toHaveLength(1);
  });

  test('a game that is hidden as it is taken is one or the other', async () => {
    const winners = new Set();
    for (const delays of [[0], [0, 0, 1], [0, 1], [1], [3], [9], [300]]) {
      const club = await openClub();
      const { game } = await storeTotal(club.book, 'Monday');
      club.servers[0].connection.delays = [1];
      club.servers[1].connection.delays = delays;
      const [taken, hidden] = await Promise.allSettled([
        club.book.leagues.take('Monday', { games: [game] }),
        club.servers[1].book.hide(game, { reason: 'A rude title.' }),
      ]);
      expect(taken.status).not.toBe(hidden.status);
      winners.add(taken.status);
    }
    expect(winners.size).toBe(2);
  });

  test.each([1, 2, 3, 4, 5])('a correction that is killed after %i writes and sent again is one deed', async after => {
    const club = await openClub();
    await club.book.leagues.recap('Monday', night('150 a'));
    club.servers[1].connection.failure = { after, losesReply: false, kills: true };
    await club.servers[1].book.leagues.recap('Monday', night('150 190')).catch(() => {});
    club.letAMinutePass();
    await club.book.leagues.recap('Monday', night('150 190'));
    expect(await live(club.book)).toHaveLength(2);
    expect(await club.book.leagues.amendments('Monday')).toMatchObject([
      { sentence: expect.stringContaining(`changes Ann's game 2 of week 1 from absent to 190: ${signed.reason}`) },
    ]);
  });

  async function crash(kills: boolean) {
    const club = await openClub();
    club.servers[1].connection.failure = { after: 3, losesReply: false, kills };
    await expect(club.servers[1].book.leagues.recap('Monday', night('300 300'))).rejects.toThrow();
    const stored = () => [...club.disk.streams].filter(([game]) => !game.startsWith('league-'));
    const unabandoned = () => stored().filter(([, lines]) => !lines.join().includes('GameAbandoned'));
    expect(unabandoned()).toHaveLength(2);
    return { club, unabandoned };
  }

  test('what a crash left behind is abandoned by the next deed', async () => {
    const { club, unabandoned } = await crash(true);
    club.letAMinutePass();
    await club.book.leagues.send('Friday', { type: 'EnterTeam', team: 'Rooks' });
    expect(unabandoned()).toEqual([]);
    expect((await club.book.leagues.take('Monday')).recorded).toEqual([]);
    await club.book.leagues.recap('Monday', night('150 160'));
    expect((await club.book.standings()).bowlers).toMatchObject([{ name: 'Ann', games: 2, pins: 310 }]);
  });

  test.each([true, false])('it is in no table meanwhile, and can be entered again (killed: %s)', async kills => {
    const { club } = await crash(kills);
    // The reader comes while the lease of the process that was killed still runs.
    const standings = club.book.standings();
    await new Promise(setImmediate);
    club.letAMinutePass();
    expect((await standings).bowlers).toEqual([]);
    expect(await live(club.book)).toEqual([]);
    await club.book.leagues.recap('Monday', night('300 300'));
    expect((await club.book.standings()).bowlers).toMatchObject([{ name: 'Ann', games: 2, pins: 600 }]);
  });

  const deeds: Record<string, (book: Scorebook) => Promise<unknown>> = {
    recap: book => book.leagues.recap('Monday', night('150 160')),
    import: book => book.leagues.import('Monday', Buffer.from('Week,Team,Bowler,G1,G2\n1,Owls,Ann,150,160\n')),
  };
  test.each(Object.keys(deeds).flatMap(deed => [1, 2, 3].map(at => [deed, at] as const)))(
    'the %s that stalls at append %i, until a reader clears up after it, still counts once',
    async (deed, at) => {
      const club = await openClub();
      const { book, connection } = club.servers[1];
      const append = connection.append.bind(connection);
      let appends = 0;
      vi.spyOn(connection, 'append').mockImplementation(async (...given) => {
        if (++appends === at) {
          await new Promise(setImmediate);
          club.letAMinutePass();
          await club.book.list();
        }
        return append(...given);
      });
      await deeds[deed](book);
      const ann = { name: 'Ann', games: 2, pins: 310 };
      expect((await club.book.league('Monday')).bowlers).toContainEqual(expect.objectContaining(ann));
      expect((await club.book.standings()).bowlers).toMatchObject([ann]);
      await deeds[deed](club.book);
      expect(await live(club.book)).toHaveLength(2);
      expect((await club.book.leagues.audit('Monday')).ok).toBe(true);
    },
  );

  test('a reader that cannot write is answered all the same', async () => {
    const { club } = await crash(true);
    club.letAMinutePass();
    expect(await club.servers[1].book.list()).toHaveLength(2);
  });

  test.each([2, 3, 4])('a mended sheet that is killed after %i writes and sent again is one deed', async after => {
    const club = await openClub();
    const sheet = (ann: string, boris: string) =>
      Buffer.from(`Week,Team,Bowler,G1,G2\n1,Owls,Ann,${ann}\n1,Owls,Boris,${boris}\n`);
    await club.book.leagues.import('Monday', sheet('150,160', '120,130'));
    const mend = (book: Scorebook) => book.leagues.import('Monday', sheet('151,161', '121,131'), { update: true });
    club.servers[1].connection.failure = { after, losesReply: false, kills: true };
    await expect(mend(club.servers[1].book)).rejects.toThrow();
    club.letAMinutePass();
    await mend(club.book);
    const [entry, ...others] = await club.book.leagues.amendments('Monday');
    expect([entry.games.length, others]).toEqual([4, []]);
  });
});

test('a no-tap game counts only in a league that bowls no-tap, whose lanes then score that way', async () => {
  const { book, send, refuses } = await startDuel();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'], noTap: 9, league: 'L', week: 2 });
  await refuses(() => book.leagues.take('L'), 'league.unfit-game', 'is 9-pin no-tap, and L does not bowl no-tap');
  await send({ type: 'AmendRules', noTap: 9, fromWeek: 2, ...signed });
  await book.leagues.take('L');
  expect(await book.leagues.games('L')).toEqual([game]);
  const noTapIn = async (week: number) => {
    const lanes = { week, team: 'Owls', number: 1, lines: [{ bowler: 'Ann', team: 'Owls' }] };
    return book.view((await book.leagues.openLanes('L', lanes)).game);
  };
  expect([await noTapIn(1), await noTapIn(3)]).toMatchObject([{ noTap: null }, { noTap: 9 }]);
});

test('a full league takes no new game, and can still move one of its own', () => {
  const games = new Map(Array.from({ length: 100_000 }, (_, at) => [`${at}`, { game: `${at}`, number: 1, lines: [] }]));
  const state = { ...initial, name: 'L', weeks: new Map([[1, { ...weekOf(initial, 1), games }]]) };
  const taking = (game: string) => () => requireRoom(state, [{ record: { game } as never }]);
  expect(taking('new')).toThrow('at most 100000 games, and L would have 100001');
  expect(taking('7')).not.toThrow();
});

test('a league that lacks one of its games names it, and shows no table until it is back or released', async () => {
  const league = await startLeague();
  await league.enter({ Owls: 'Ann' });
  await league.night(1, { Owls: 'Ann 150 160 170' });
  const { game } = await league.lineOf('Ann', 1, 2);
  const [all, own] = [await league.book.leagues.export('L'), await league.book.export(game)];
  for (const [mend, pins] of [
    [book => book.import(Buffer.from(own)), 480],
    [book => book.leagues.send('L', { type: 'ReleaseGames', games: [game], ...signed }), 320],
  ] as [(book: Scorebook) => Promise<unknown>, number][]) {
    const book = await openBook();
    await book.import(Buffer.from(all.replace(own, '')));
    await expect(book.league('L')).rejects.toThrow(`Game ${game} counts in L, but is not in this store.`);
    await mend(book);
    expect((await book.league('L')).bowlers).toMatchObject([{ name: 'Ann', pins }]);
  }
});
