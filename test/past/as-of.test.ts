import { firstValueFrom } from 'rxjs';
import { expect, test, vi } from 'vitest';
import type { LeagueAmendment, LeagueTable } from '../../src/index.js';
import { bowl, exportOf, openBook, openBookAndStore } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { signed, startDuel } from '../league/secretary.js';
import { finish } from '../series/playing.js';
import { serveInProcess } from '../server/serving.js';
import { expectFailure } from '../store/sample-stores.js';
import { handClock } from './clock.js';

const nameOf = ({ stream, revision }: LeagueAmendment) => `${stream}:${revision}`;
const pinsIn = ({ bowlers }: LeagueTable) => Object.fromEntries(bowlers.map(({ name, pins }) => [name, pins]));

/** One night, bowled at 19:01, of which Ann's first game is corrected at 19:02. */
async function correctedNight(book, clock: ReturnType<typeof handClock>) {
  const league = await startDuel({}, book);
  const bowled = clock.move();
  await league.night(1, { Owls: 'Ann 100 100 100', Larks: 'Di 110 110 110' });
  const corrected = clock.move();
  await league.correct('Ann', 1, 1, 200);
  return { ...league, bowled, corrected };
}

test('a time includes its own millisecond, in any zone, and a future time is now', async () => {
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  const game = await bowl(book, 3);
  clock.move();
  await book.send(game, { type: 'RollBall', pins: 4 });
  const revisionAt = async (asOf: string) => (await book.view(game, { asOf })).revision;

  expect(await revisionAt('2026-01-08T19:00:59.9999Z')).toBe(1);
  expect(await revisionAt('2026-01-08T19:01Z')).toBe(2);
  expect(await revisionAt('2026-01-09T00:30:59+05:30')).toBe(1);
  expect(await revisionAt('2026-01-08T14:01:00-05:00')).toBe(2);
  expect(await revisionAt('9999-12-31T23:59:59-12:00')).toBe(2);
  for (const early of ['view', 'series'] as const) {
    const asked = book[early](game, { asOf: '2026-01-08T18:59:59.999Z' });
    await expectFailure(asked, 'game.unknown', /did not exist yet.*started at 2026-01-08T19:00:00.000Z/);
  }
  await expectFailure(book.view(game, { at: 1, asOf: '2026-01-08T19:01Z' }), 'query.invalid', /not both/);
});

const badTimes: [text: string, words: RegExp][] = [
  ['2026-01-08', /a time of day and a zone, such as 2026-01-08T23:59:59Z/],
  ['2026-01-08T19:00:00', /a zone, such as 2026-01-08T19:00:00Z/],
  ['2026-01-08T19:00:00 02:00', /In a URL, write 2026-01-08T19:00:00%2B02:00/],
  ['2026-02-30T19:00:00Z', /must be an ISO time/],
  ['2026-01-08T24:00:00Z', /must be an ISO time/],
  ['yesterday', /not "yesterday"/],
  ['', /must be an ISO time/],
];

test('what is no time, or has no zone, is refused in the library and in a URL', async () => {
  const { book, url } = await serveInProcess();
  const game = await bowl(book);
  for (const [asOf, words] of badTimes) {
    await expectFailure(book.view(game, { asOf }), 'query.invalid', words);
    const answer = await fetch(`${url}/api/games/${game}?asOf=${asOf.replace(' ', '+')}`);
    expect(answer.status).toBe(400);
    expect(await answer.json()).toMatchObject({ code: 'query.invalid', detail: expect.stringMatching(words) });
  }
});

test('a long history is cut at the right event, on the edge of a page too', async () => {
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  const game = await bowl(book);
  const times = [clock.move(0)];
  for (let revision = 1; revision <= 502; revision++) {
    times.push(clock.move(1));
    await book.send(game, { type: 'AmendGame', title: `Title ${revision}`, ...signed });
  }
  for (const revision of [501, 0, 498, 499, 500, 502])
    expect(await book.view(game, { asOf: times[revision] })).toEqual(await book.view(game, { at: revision }));
});

test('a game that a slow clock opened is not yet in its series while the one before is unfinished', async () => {
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  const first = await bowl(book);
  const finished = clock.move();
  await finish(book, first, { A: 150 });
  const opened = clock.move(-5000);
  const { game: second } = await book.next(first);

  expect((await book.series(first, { asOf: opened })).games).toEqual([first]);
  expect((await book.series(second, { asOf: finished })).games).toEqual([first, second]);
});

test('a league leaves out a game that a slow clock took before it began', async () => {
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  await startDuel({}, book);
  const begun = clock.move();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'], league: 'L', week: 1 });
  await finish(book, game, { Ann: 150 });
  const taken = clock.move(-5000);
  await book.leagues.take('L', { games: [game] });

  expect(pinsIn(await book.league('L', { asOf: taken }))).toEqual({ Ann: 0, Di: 0 });
  expect(pinsIn(await book.league('L', { asOf: begun }))).toEqual({ Ann: 150, Di: 0 });
});

test('a league before and after a correction, through the library, a client, CSV and a live query', async () => {
  const clock = handClock();
  const { book, client, url } = await serveInProcess({}, { clock });
  const { bowled, corrected } = await correctedNight(book, clock);
  const [entry] = await book.leagues.amendments('L');

  for (const from of [book, client]) {
    for (const when of [{ asOf: bowled }, { before: nameOf(entry) }]) {
      expect(pinsIn(await from.league('L', when))).toEqual({ Ann: 300, Di: 330 });
      expect((await from.leagues.match('L', 'Owls', when)).sides.find(it => it.team === 'Owls')?.pins).toBe(300);
      expect((await from.leagues.bowler('L', 'Ann', when)).nights[0].lines[0].score).toBe(100);
      expect(pinsIn(await firstValueFrom(from.watchLeague('L', when)))).toEqual({ Ann: 300, Di: 330 });
    }
    for (const when of [{ asOf: corrected }, { after: nameOf(entry) }])
      expect(await from.league('L', when)).toEqual(await book.league('L'));
    expect(await from.leagues.amendments('L', { asOf: bowled })).toEqual([]);
    await expectFailure(
      from.league('L', { asOf: '2026-01-01T00:00Z' }),
      'league.unknown',
      /started at 2026-01-08T19:00/,
    );
    await expectFailure(from.league('M', { asOf: bowled }), 'league.unknown', /no league/);
    await expectFailure(from.league('L', { asOf: bowled, after: nameOf(entry) }), 'query.invalid', /only one/);
    await expectFailure(from.league('L', { before: entry.stream }), 'query.invalid', /STREAM:REVISION/);
    await expectFailure(from.league('L', { before: 'other:1' }), 'league.unknown-game');
    await expectFailure(from.league('L', { before: `${(await book.league('L')).stream}:0` }), 'league.unknown');
  }
  const csv = await (await fetch(`${url}/api/leagues/L?format=csv&asOf=${bowled}`)).text();
  expect(csv).toMatch(/Ann,Owls,3,300,/);
});

test('of two corrections in one millisecond, the later begins where the earlier ends', async () => {
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  const { correct } = await correctedNight(book, clock);
  await correct('Di', 1, 2, 111);
  const [later, earlier] = (await book.leagues.amendments('L')).map(nameOf);
  const pins = async (when: object) => pinsIn(await book.league('L', when));

  expect(await pins({ before: earlier })).toEqual({ Ann: 300, Di: 330 });
  expect([
    { Ann: 400, Di: 330 },
    { Ann: 300, Di: 331 },
  ]).toContainEqual(await pins({ after: earlier }));
  expect(await pins({ before: later })).toEqual(await pins({ after: earlier }));
  expect(await pins({ after: later })).toEqual({ Ann: 400, Di: 331 });
});

test('a league as of a time reads only the games that have changed since', async () => {
  const clock = handClock();
  const { book, store } = await openBookAndStore({ clock });
  const { bowled, lineOf } = await correctedNight(book, clock);
  const { game } = await lineOf('Ann', 1, 1);
  const read = vi.spyOn(store, 'read');
  const { stream } = await book.league('L', { asOf: bowled });
  expect(read.mock.calls.map(([each]) => each).filter(each => each !== stream)).toEqual([game]);
});

test('the past shows no game that is hidden now, and nothing of a private server', async () => {
  const clock = handClock();
  const { book, client, operatorToken: token } = await serveInProcess({ access: 'private' }, { clock });
  const { bowled: asOf, lineOf, send } = await correctedNight(book, clock);
  const { game } = await lineOf('Ann', 1, 1);
  for (const asked of [
    () => client.league('L', { asOf }),
    () => client.view(game, { asOf }),
    () => client.series(game, { asOf }),
    () => client.changes(game),
  ])
    await expectFailure(asked(), 'access.token-needed');

  clock.move();
  await send({ type: 'ReleaseGames', games: [game], ...signed });
  const member = { token: (await book.grants.create({ role: 'member', label: 'Desk' })).token };
  const [release] = (await book.leagues.amendments('L')).map(nameOf);
  const pasts = [{ asOf }, { before: release }];
  for (const when of pasts) expect(JSON.stringify(await client.league('L', { ...when, ...member }))).toContain(game);

  const gamesOfAnn = async () =>
    (await client.standings({ league: 'L', name: 'Ann', asOf, ...member })).bowlers[0].games;
  expect(await gamesOfAnn()).toBe(3);

  await book.hide(game, { reason: 'An abusive title' });
  for (const when of pasts)
    expect(JSON.stringify(await client.league('L', { ...when, ...member }))).not.toContain(game);
  expect(await gamesOfAnn()).toBe(2);
  expect(JSON.stringify(await client.list({ asOf, ...member }))).not.toContain(game);
  await expectFailure(client.view(game, { asOf, ...member }), 'game.hidden');
  await expectFailure(client.series(game, { asOf, ...member }), 'game.hidden');
  await expectFailure(client.changes(game, member), 'game.hidden');
  expect(await client.view(game, { asOf, token })).toMatchObject({ game });
});

test('a hidden game is in no timeline, and does not say when it began', async () => {
  const clock = handClock();
  const { book, client } = await serveInProcess({}, { clock });
  const before = clock.move();
  clock.move();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Rude'] });
  await finish(book, game, { Rude: 100 });
  const asOf = clock.move();
  const pasts = async () => JSON.stringify([await client.placesByWeek({ asOf }), await client.standingsMoments()]);
  expect(await pasts()).toContain('Rude');

  await book.hide(game, { reason: 'An abusive name' });
  expect(await pasts()).not.toMatch(new RegExp(`Rude|${game}`));
  await expectFailure(client.view(game, { asOf: before }), 'game.hidden');
  await expectFailure(client.series(game, { asOf: before }), 'game.hidden');
});

test('the terminal reads the past of a server as it does that of a store', async () => {
  const clock = handClock();
  const { book, url } = await serveInProcess({}, { clock });
  const { bowled: asOf, lineOf } = await correctedNight(book, clock);
  const { game } = await lineOf('Ann', 1, 1);
  const { json } = openTerminal();
  const remote = (...args: string[]) => json(...args, '--server', url);

  expect(pinsIn(await remote('league', 'show', 'L', '--as-of', asOf)).Ann).toBe(300);
  expect(await remote('standings', '--as-of', asOf)).toEqual(await book.standings({ asOf }));
  expect(await remote('list', '--as-of', asOf)).toEqual(await book.list({ asOf }));
  expect(await remote('series', game, '--as-of', asOf)).toEqual(await book.series(game, { asOf }));
  expect(await remote('replay', game, '--as-of', asOf)).toEqual(await book.view(game, { asOf }));
  expect(await remote('changes', game)).toEqual({ changes: await book.changes(game) });
});

test('the terminal takes an ISO time as it is, and says how it reads any other', async () => {
  vi.stubEnv('TZ', 'America/Chicago');
  const clock = handClock();
  const book = await openBook({ store: ':memory:', clock });
  const { bowled, lineOf } = await correctedNight(book, clock);
  const { game } = await lineOf('Ann', 1, 1);
  const { scorebook, json, file } = openTerminal();
  await scorebook('import', file('league.jsonl', await exportOf(book)));
  const show = async (...flags: string[]) => {
    const { out, err } = await scorebook('league', 'show', 'L', '--json', ...flags);
    return [pinsIn(JSON.parse(out)).Ann, err.trim()];
  };

  expect(await show('--as-of', bowled)).toEqual([300, '']);
  expect(await show('--as-of', '2026-01-08 13:01')).toEqual([
    300,
    'As of the end of 2026-01-08 13:01 in America/Chicago, which is 2026-01-08T19:01:59.999Z.',
  ]);
  expect(await show('--as-of', '2026-01-08')).toEqual([400, expect.stringContaining('2026-01-09T05:59:59.999Z')]);
  expect(await show('--as-of', '2026-01-08 19:02:00 UTC')).toEqual([400, expect.stringContaining('19:02:00.999Z')]);
  expect(await show('--before', '1')).toEqual([300, expect.stringMatching(/^Just before this, at .* total of 200/)]);
  expect(await show('--after', '1')).toEqual([400, expect.stringContaining('Just after')]);
  expect(await json('replay', game, '--as-of', bowled)).toEqual(await book.view(game, { asOf: bowled }));
  expect(await json('standings', '--as-of', bowled)).toEqual(await book.standings({ asOf: bowled }));
  expect(await json('list', '--as-of', bowled)).toEqual(await book.list({ asOf: bowled }));
  expect(await json('series', game, '--as-of', bowled)).toEqual(await book.series(game, { asOf: bowled }));

  for (const [words, ...args] of [
    ['must be a day or a time', 'league', 'show', 'L', '--as-of', '2026-02-30'],
    ['no entry 2', 'league', 'show', 'L', '--before', '2'],
    ['cannot be used with', 'league', 'show', 'L', '--before', '1', '--as-of', bowled],
    ['did not exist yet', 'replay', game, '--as-of', '2026-01-07'],
  ])
    expect(await scorebook(...args)).toMatchObject({ out: '', err: expect.stringContaining(words) });
});
