import fc from 'fast-check';
import { lastValueFrom, takeWhile, toArray } from 'rxjs';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { auditFile, openScorebook, ScorebookError, type Scorebook } from '../../src/index.js';
import { randomBowling } from '../domain/bowling/random-play.js';
import { commandsOf, randomPlay } from '../domain/tetris/random-play.js';
import { rounds } from '../effort.js';
import { fileOf, forge, parseHistory } from '../forge.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

const bowling = randomBowling.map(({ start, commands }) => ({
  opener: start,
  async play(book: Scorebook, game: string) {
    for (const command of commands) await book.send(game, command);
  },
}));

const tetris = randomPlay.map(({ host, names, steps }) => ({
  opener: host,
  async play(book: Scorebook, game: string) {
    for (const player of names) await book.send(game, { type: 'JoinMatch', player });
    for (const step of steps.slice(0, 60)) {
      vi.advanceTimersByTime(step.waitMs);
      for (const command of commandsOf(step, await book.view(game))) {
        await book.send(game, command).catch(error => expect(error.code).toMatch(/^(tetris|dispute)\./));
      }
    }
  },
}));

async function withBook<T>(use: (book: Scorebook) => Promise<T>) {
  const book = await openScorebook({ store: ':memory:', clock: false });
  return use(book).finally(() => book.close());
}

const historyOf = ({ opener, play }) =>
  withBook(async book => {
    const { game } = await book.create(opener);
    await play(book, game);
    return book.export(game);
  });

/** Every place in a JSON value that holds a plain value or an empty list, as its holder and key. */
const leaves = (holder: object): [object, string][] =>
  Object.entries(holder).flatMap(([key, value]) =>
    typeof value === 'object' && value !== null && Object.keys(value).length > 0 ? leaves(value) : [[holder, key]],
  );

function alter([holder, key]: [object, string]) {
  const value = holder[key];
  holder[key] = { number: value + 1, string: `${value}x`, boolean: !value }[typeof value] ?? 1;
}

describe.each([
  ['bowling', bowling],
  ['Tetris', tetris],
])('random %s', (_, script) => {
  const forAll = (check, runs = 10) => fc.assert(fc.asyncProperty(script, fc.nat(), check), { numRuns: rounds(runs) });

  test('the live views equal the replayed views at every revision', async () => {
    await forAll(({ opener, play }, pick) =>
      withBook(async book => {
        const { game } = await book.create(opener);
        const untilAbandoned = takeWhile(({ status }) => status !== 'abandoned', true);
        const live = lastValueFrom(book.watch(game).pipe(untilAbandoned, toArray()));
        await play(book, game);
        await book.send(game, { type: 'AbandonGame', reason: 'The test is over' });
        const replayed = await lastValueFrom(book.replay(game).pipe(toArray()));
        expect(JSON.stringify(await live)).toBe(JSON.stringify(replayed));
        const at = pick % replayed.length;
        expect(await book.view(game, { at })).toEqual(replayed[at]);
      }),
    );
  });

  test('an honest history passes its audit, and export then import gives the same bytes', async () => {
    await forAll(async game => {
      const history = await historyOf(game);
      expect((await auditFile(Buffer.from(history))).games).toMatchObject([
        { findings: [], checks: { rules: 'passed', score: 'passed' } },
      ]);
      await withBook(async book => {
        const { games } = await book.import(Buffer.from(history));
        expect(await book.export(games[0].game)).toBe(history);
      });
    });
  });

  test('a change to any one field of any event fails integrity at that revision', async () => {
    await forAll(async (game, pick) => {
      const history = await historyOf(game);
      const revision = pick % parseHistory(history).length;
      for (const index of leaves(parseHistory(history)[revision]).keys()) {
        const events = parseHistory(history).slice(0, revision + 20);
        alter(leaves(events[revision])[index]);
        const { games } = await auditFile(fileOf(events));
        // An event that names another game leaves a hole in this one, which may be in the middle of a command.
        const found = games.flatMap(({ findings }) => findings).find(({ check }) => check === 'integrity');
        if (games.length === 1) expect(found?.revision).toBe(revision);
        else expect(found).toBeDefined();
      }
    });
  });

  test("a change to any one field of an event's data fails the rules there, even with every hash recomputed", async () => {
    await forAll(async (game, pick) => {
      const history = await historyOf(game);
      const revision = pick % parseHistory(history).length;
      for (const index of leaves(parseHistory(history)[revision].data).keys()) {
        const forged = forge(history, events => alter(leaves(events[revision].data)[index]));
        const outcome = await auditFile(forged).catch(error => error);
        if (outcome instanceof ScorebookError) expect(outcome.message).toMatch(/uses version \d of the rules/);
        else expect(outcome.games[0].findings).toMatchObject([{ check: 'rules', revision }]);
      }
    });
  });
});
