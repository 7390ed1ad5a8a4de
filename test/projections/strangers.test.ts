import { describe, expect, test } from 'vitest';
import { openBook } from '../books.js';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';

const hour = 3_600_000;
const total = (pins: number) => ({ type: 'RecordTotal', bowler: 'Ann', total: pins }) as const;
const abandon = { type: 'AbandonGame', reason: 'Wrong lane' } as const;

/** A centre whose client has no token, and whose library is an official. */
async function centre() {
  let now = Date.parse('2026-03-05T19:00:00Z');
  const served = await serveInProcess({}, { clock: { now: () => now++, setTimeout, clearTimeout } });
  const { book, client } = served;
  const opener = details => ({ type: 'StartBowling', bowlers: ['Ann'], place: 'Lane 4', ...details }) as const;
  return {
    ...served,
    wait: (ms: number) => (now += ms),
    official: async (details = {}) => (await book.create(opener(details))).game,
    member: async () => {
      const { token } = await book.grants.create({ role: 'member', label: 'Front desk' });
      return (await client.create(opener({}), { token })).game;
    },
    stranger: (details = {}) => client.create(opener(details)),
    shown: async () => (await client.display('lane 4')).game,
  };
}

describe('the display of a place', () => {
  test('settles games that began together by their creation, their number and their id', async () => {
    let now = Date.parse('2026-03-05T19:00:00Z');
    const book = await openBook({ store: ':memory:', clock: { now: () => now, setTimeout, clearTimeout } });
    const start = async (place: string, details = {}) =>
      (await book.create({ type: 'StartBowling', bowlers: ['Ann'], place, ...details })).game;
    const shown = async (place: string) => (await book.display(place)).game;

    await start('Lane 1', { gameNumber: 2 });
    const tenth = await start('Lane 1', { gameNumber: 10 });
    await start('Lane 1');
    expect(await shown('Lane 1')).toBe(tenth);

    const greatest = [await start('Lane 2'), await start('Lane 2'), await start('Lane 2')].sort().at(-1);
    expect(await shown('Lane 2')).toBe(greatest);

    await start('Lane 3', { playedOn: '2026-01-08', gameNumber: 3 });
    now++;
    const enteredLast = await start('Lane 3', { playedOn: '2026-01-08', gameNumber: 1 });
    expect(await shown('Lane 3')).toBe(enteredLast);
  });

  test("stays with an official's game while it is played, and for two hours after", async () => {
    const { book, official, stranger, shown, wait } = await centre();
    expect(await shown()).toBeNull();
    const match = await official();
    const { game } = await stranger();
    wait(11 * hour);
    expect(await shown()).toBe(match);
    await book.send(match, total(150));
    wait(1.9 * hour);
    expect(await shown()).toBe(match);
    wait(0.2 * hour);
    expect(await shown()).toBe(game);
  });

  test("goes to a member's game once an official's is over, and is then kept from strangers", async () => {
    const { book, official, member, stranger, shown, wait } = await centre();
    const match = await official();
    wait(1000);
    const game = await member();
    wait(1000);
    await stranger();
    expect(await shown()).toBe(match);
    await book.send(match, total(150));
    expect(await shown()).toBe(game);
  });

  test("is given up by an official's game that was left unfinished, or abandoned", async () => {
    const { book, official, stranger, shown, wait } = await centre();
    await official();
    const { game } = await stranger();
    wait(12.1 * hour);
    expect(await shown()).toBe(game);
    const next = await official();
    expect(await shown()).toBe(next);
    await book.send(next, abandon);
    expect(await shown()).toBe(game);
  });

  test('shows the latest game where all are guests, whatever dates they bear', async () => {
    const { client, stranger, shown, wait } = await centre();
    const first = await stranger();
    await stranger({ playedOn: '2999-01-01' });
    await client.send(first.game, total(90), { token: first.token });
    expect(await shown()).toBe(first.game);
    await stranger({ playedOn: '2026-03-06' });
    const nextWeek = await stranger({ playedOn: '2026-03-12' });
    // West of Greenwich it may still be the day before.
    const last = await stranger({ playedOn: '2026-03-04' });
    expect(await shown()).toBe(last.game);
    wait(7 * 24 * hour);
    expect(await shown()).toBe(nextWeek.game);
  });

  test('is not taken by an old sheet', async () => {
    const { book, stranger, shown } = await centre();
    const { game } = await stranger();
    await book.import(new TextEncoder().encode('name,date,place,total\nAnn,2025-01-08,Lane 4,150\n'));
    expect(await book.list({ place: 'Lane 4', official: true })).toHaveLength(1);
    expect(await shown()).toBe(game);
  });

  test("is not taken by a stranger's next game, nor by one that is moved there", async () => {
    const { client, official, stranger, shown } = await centre();
    const match = await official();
    const { game, token } = await stranger({ place: 'Lane 5' });
    await client.send(game, { type: 'AmendGame', place: 'Lane 4', ...signed }, { token });
    await client.send(game, total(300), { token });
    await client.next(game, { token });
    expect(await shown()).toBe(match);
  });
});

test('a later game of a series is whatever its first is, in whichever order they are stored', async () => {
  const { book, client, official, stranger, operatorToken } = await centre();
  const series = async (first: string, token: string) => {
    const games = [first];
    for (const _ of [2, 3]) {
      await book.send(games.at(-1), total(100));
      games.push((await client.next(games.at(-1), { token })).game);
    }
    return games;
  };
  const ours = await series(await official(), operatorToken);
  const theirs = await series((await stranger()).game, operatorToken);
  const sorted = async (from, official: boolean) => (await from.list({ official })).map(({ game }) => game).sort();

  const copy = await openBook();
  for (const game of [...ours, ...theirs].reverse()) {
    await copy.import(new TextEncoder().encode(await book.export(game)));
    await copy.list();
  }
  await book.rebuild();
  for (const each of [book, copy]) {
    expect([await sorted(each, true), await sorted(each, false)]).toEqual([ours.toSorted(), theirs.toSorted()]);
  }
});

describe('a league that has been started', () => {
  async function duos() {
    const world = await centre();
    const token = await startDuos(world);
    await world.book.leagues.recap('Duos', firstNight);
    const rows = async (filter = {}) =>
      (await world.client.standings({ league: 'duos', ...filter })).bowlers.map(
        it => `${it.name} ${it.games} ${it.pins}`,
      );
    return { ...world, token, rows };
  }

  test("takes a stranger's game only by its name, and has it in no table before", async () => {
    const { book, client, stranger, official, token, rows } = await duos();
    const before = await rows();
    const perfect = await stranger({ league: 'Duos', week: 2 });
    await client.send(perfect.game, total(300), { token: perfect.token });
    const undated = await stranger({ league: 'Duos' });
    expect(await rows()).toEqual(before);
    expect((await client.standings({ name: 'Ann' })).bowlers[0].games).toBe(4);

    await book.send(await official({ league: 'Duos', week: 3 }), total(100));
    const { warnings } = await client.leagues.take('Duos', {}, { token });
    expect(warnings).toContain(
      `This leaves out 2 games that no official started: ${perfect.game}, ${undated.game}. To count such a game, name it.`,
    );
    expect(await rows({ name: 'Ann' })).toEqual(['Ann 4 610']);

    await client.leagues.take('Duos', { games: [perfect.game] }, { token });
    expect(await rows({ name: 'Ann' })).toEqual(['Ann 5 910']);
    await book.leagues.send('Duos', { type: 'ReleaseGames', games: [perfect.game], ...signed });
    expect(await rows({ name: 'Ann' })).toEqual(['Ann 4 610']);
  });

  test('has standings that agree with its sheet', async () => {
    const { book, official, rows } = await duos();
    const unlabelled = await official({ week: 2 });
    await book.send(unlabelled, total(200));
    await book.leagues.take('Duos', { games: [unlabelled] });
    await rows();
    await book.leagues.send('Duos', { type: 'RenameBowler', bowler: 'Ann', name: 'Anna', ...signed });
    const { bowlers } = await book.league('Duos');
    expect((await rows()).sort()).toEqual(bowlers.map(it => `${it.name} ${it.games} ${it.pins}`).sort());
    expect(await rows({ name: 'Anna' })).toEqual(['Anna 4 710']);
    expect(await rows({ to: '2020-01-01' })).toEqual([]);
  });

  test('leaves a name that no league has as a label for anyone', async () => {
    const { client, stranger, rows } = await duos();
    const { game, token } = await stranger({ league: 'Office' });
    await client.send(game, total(19), { token });
    expect(await rows({ league: 'Office' })).toEqual(['Ann 1 19']);
  });
});
