// Whatever is done, and wherever the snapshots fall, a book with them answers as one without.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { CommandHandler } from '../../src/commands/handler.js';
import { ScorebookError, type Scorebook } from '../../src/index.js';
import { containerOf } from '../../src/library/scorebook.js';
import { randomBowling } from '../domain/bowling/random-play.js';
import { commandsOf, randomPlay } from '../domain/tetris/random-play.js';
import { rounds } from '../effort.js';
import { sheetOf, signed } from '../league/secretary.js';
import { openShelf, type Shelf } from './shelf.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

const spacings = fc.integer({ min: 600, max: 4000 });
/** Decides where a process ends, which file is lost, and which revision and command are asked for again. */
const dice = fc.infiniteStream(fc.nat(1000)).map(stream => (sides: number) => stream.next().value % sides);

function loseAFile({ files, folder }: Shelf, roll: (sides: number) => number) {
  const file = files()[roll(files().length * 4 + 1)];
  if (file) rmSync(join(folder, file));
}

function refusal(error: unknown) {
  if (error instanceof ScorebookError && !/^(history|store)\./.test(error.code)) return undefined;
  throw error;
}

const bowling = randomBowling.map(({ start, commands }) => ({
  opener: start,
  turns: commands.slice(0, 60).map(command => () => [command]),
}));

const tetris = randomPlay.map(({ host, names, steps }) => ({
  opener: host,
  turns: [
    () => names.map(player => ({ type: 'JoinMatch', player })),
    ...steps.slice(0, 40).map(step => view => (vi.advanceTimersByTime(step.waitMs), commandsOf(step, view))),
  ],
}));

describe.each([
  ['bowling', bowling],
  ['Tetris', tetris],
])('random %s', (_, scripts) => {
  test('has the same views and state, and its repeated commands are still recognised', async () => {
    let shortcuts = 0;
    async function check({ opener, turns }, spacing: number, roll: (sides: number) => number) {
      const shelf = await openShelf();
      const options = { snapshots: { build: 'this', spacing } };
      const { game } = await shelf.fresh(book => book.create(opener), options);
      const accepted: { command: never; commandId: string; revision: number }[] = [];

      for (const left = [...turns]; left.length > 0; loseAFile(shelf, roll)) {
        await shelf.fresh(async book => {
          for (const turn of left.splice(0, 1 + roll(12))) {
            for (const command of turn(await book.view(game))) {
              const commandId = `command ${accepted.length}`;
              const result = await book.send(game, command, { commandId }).catch(refusal);
              if (result?.events.length) accepted.push({ command, commandId, revision: result.revision });
            }
          }
        }, options);

        const again = accepted[roll(accepted.length + 1)];
        const at = roll((accepted.at(-1)?.revision ?? 0) + 1);
        async function answers(book: Scorebook) {
          const repeated = again && (await book.send(game, again.command, { commandId: again.commandId }));
          expect(repeated?.revision).toBe(again?.revision);
          const { rulebook: _rules, ...aggregate } = await containerOf(book).get(CommandHandler).load(game);
          return { aggregate, text: JSON.stringify([repeated, await book.view(game), await book.view(game, { at })]) };
        }
        expect(await shelf.fresh(answers, options)).toEqual(await shelf.plain(answers));
        await shelf.fresh(book => book.view(game), options);
        if (!shelf.replayed.has(game)) shortcuts++;
      }
      expect((await shelf.plain(book => book.audit(game))).games).toMatchObject([{ findings: [] }]);
    }
    await fc.assert(fc.asyncProperty(scripts as fc.Arbitrary<never>, spacings, dice, check), {
      numRuns: rounds(5),
      endOnFailure: true,
    });
    expect(shortcuts).toBeGreaterThan(5);
  });
});

const teams = ['Owls', 'Larks', 'Wrens', 'Kites'];
const bowlers = ['Ann', 'Benedikt', 'Cyrus', 'Dorothea'];

/** Some are refused, which must store nothing either way. */
function deedOf(kind: number, roll: (sides: number) => number, games: readonly string[], last: number) {
  const [team, bowler, week] = [teams[roll(4)]!, bowlers[roll(4)]!, 1 + roll(last + 1)];
  const [game, total] = [games[roll(games.length + 1)] ?? 'none', 100 + roll(200)];
  const send = (command: object) => (book: Scorebook, options: object) =>
    book.leagues.send('L', command as never, options);
  const correction = async (book: Scorebook) => {
    const [line] = ((await book.view(game)) as { bowlers: readonly { name: string }[] }).bowlers;
    return { type: 'RecordTotal', bowler: line!.name, total, ...signed } as const;
  };
  const rows = teams.map(
    (each, index) =>
      `${last + 1},${each},${teams[index ^ 1]},${roll(8) ? bowlers[index] : `Guest ${'xyzw'[index]!.repeat(9)}`},${100 + roll(200)},${100 + roll(200)},${100 + roll(200)}`,
  );
  const nextWeek = (book: Scorebook) => book.import(sheetOf(...rows), { league: 'L' });
  return [
    nextWeek,
    nextWeek,
    nextWeek,
    async (book: Scorebook) => book.leagues.correct('L', game, await correction(book)),
    async (book: Scorebook) => book.send(game, await correction(book)),
    (book: Scorebook) => book.send(game, { type: 'AbandonGame', reason: 'void' }),
    (book: Scorebook) => book.create({ type: 'StartBowling', bowlers: ['Stranger'] }),
    send({ type: 'ReleaseGames', games: [game], ...signed }),
    send({ type: 'AdjustPoints', week, team, points: 1 + roll(3), ...signed }),
    send({ type: 'ForfeitMatch', week, team, ...signed }),
    send({ type: 'AmendRules', basis: 200 + roll(30), fromWeek: week, ...signed }),
    send({ type: 'EnterBowler', bowler, team, average: total }),
    send({ type: 'RenameBowler', bowler, name: `${bowler} Smith`, ...signed }),
  ][kind]!;
}

test('a league has the same sheets and record, and its repeated commands are still recognised', async () => {
  let shortcuts = 0;
  const kinds = fc.array(fc.nat(12), { minLength: 10, maxLength: 14 });
  async function check(story: number[], spacing: number, roll: (sides: number) => number) {
    const shelf = await openShelf();
    const options = { snapshots: { build: 'this', spacing } };
    await shelf.fresh(book => book.leagues.start({ name: 'L', handicapsStand: roll(3) === 0 }), options);
    const once = { type: 'EnterTeam', team: 'Owls' } as const;
    await shelf.fresh(book => book.leagues.send('L', once, { commandId: 'once' }), options);

    async function answers(book: Scorebook) {
      const table = await book.league('L');
      const nights = await book.leagues.bowler('L', 'Ann').catch(refusal);
      const reused = book.leagues.send('L', { ...once, team: 'Other' }, { commandId: 'once' });
      await expect(reused).rejects.toMatchObject({ code: 'command.id-reused' });
      return JSON.stringify([table, nights, await book.league('L', { week: 1 }), await book.leagues.record('L')]);
    }
    for (const left = [0, ...story]; left.length > 0; loseAFile(shelf, roll)) {
      // The book that did the deeds has counted only the weeks that they changed.
      const warm = await shelf.fresh(async book => {
        for (const kind of left.splice(0, 1 + roll(3))) {
          vi.advanceTimersByTime(1000);
          const deed = deedOf(kind, roll, await book.leagues.games('L'), (await book.league('L')).week);
          await deed(book, {}).catch(refusal);
        }
        return roll(2) ? answers(book) : undefined;
      }, options);
      const expected = await shelf.plain(answers);
      if (warm) expect(warm).toBe(expected);
      expect(await shelf.fresh(answers, options)).toBe(expected);
      await shelf.fresh(book => book.league('L'), options);
      if (shelf.replayed.size === 0) shortcuts++;
    }
  }
  await fc.assert(fc.asyncProperty(kinds, spacings, dice, check), { numRuns: rounds(4), endOnFailure: true });
  expect(shortcuts).toBeGreaterThan(10);
});
