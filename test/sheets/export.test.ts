import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { name as nameSchema } from '../../src/commands/fields.js';
import { commandsFor } from '../../src/domain/bowling/line.js';
import { settingsFrom } from '../../src/domain/bowling/settings.js';
import { parseMarks } from '../../src/files/marks.js';
import { auditFile, type Opener, type Scorebook } from '../../src/index.js';
import { openBook } from '../books.js';
import { rounds } from '../effort.js';
import { marks } from './reading/samples.js';

type Start = Omit<Extract<Opener, { type: 'StartBowling' }>, 'type'>;

/** Each bowler's line is marks, a bare total, or nothing yet. */
async function bowl(book: Scorebook, start: Start, lines: readonly (string | number)[]) {
  const { game } = await book.create({ type: 'StartBowling', ...start });
  const rules = settingsFrom(start);
  for (const [index, { name: bowler }] of (await book.view(game)).bowlers.entries()) {
    const line = lines[index];
    if (typeof line === 'number') await book.send(game, { type: 'RecordTotal', bowler, total: line });
    else if (line)
      for (const command of commandsFor(bowler, parseMarks(line, rules), rules)) await book.send(game, command);
  }
  return game;
}

async function linesOf(book: Scorebook, games: readonly string[]) {
  const views = await Promise.all(games.map(game => book.view<'bowling'>(game)));
  return views.flatMap(({ bowlers, scoring, noTap, title, league, playedOn, place, gameNumber, status }) =>
    bowlers.map(({ name, team, handicap, score, gameOver, totalOnly, frames }) => ({
      bowler: { name, team, handicap, score, gameOver, totalOnly },
      frames: frames.map(({ marks, split, total }) => ({ marks, split, total })),
      game: { scoring, noTap, title, league, playedOn, place, gameNumber, abandoned: status === 'abandoned' },
    })),
  );
}

async function expectRoundTrip(book: Scorebook, game: string) {
  const csv = Buffer.from(await book.export(game, { format: 'csv' }));
  const expected = await linesOf(book, [game]);
  const other = await openBook();
  const imported = (await other.import(csv)).games.map(each => each.game!);

  expect(await linesOf(other, imported)).toEqual(expected);
  expect((await auditFile(csv)).ok).toBe(true);
  for (const store of [book, other]) {
    const { games } = await store.import(csv, { update: true });
    expect(games.map(({ outcome, warnings }) => [outcome, warnings])).toEqual(expected.map(() => ['unchanged', []]));
  }
}

test.each<[string, Start, (string | number)[]]>([
  ['fouls and splits', { bowlers: ['Ann'] }, ['X X X 72 (8)/ F9 X 7/ 9- XX8']],
  [
    'several bowlers with handicaps',
    {
      bowlers: [
        { name: 'Ann', handicap: 20 },
        { name: 'Owls', team: true },
      ],
    },
    [marks, marks],
  ],
  ['no-tap', { bowlers: ['Ann'], noTap: 9 }, ['9 9 8/ 9 72 9 9 9 9 999']],
  ['current-frame scoring', { bowlers: ['Ann'], scoring: 'current-frame' }, ['X 7/ 9- X -8 8/ -6 X X X']],
  ['unfinished, bare and empty lines', { bowlers: ['Ann', 'Bob', 'Cy', 'Di', 'Ed'] }, ['X 7', '1', 150, 0, '']],
  [
    'every detail',
    { bowlers: ['Ann'], title: '@final', league: '1/2', playedOn: '2026-02-06', place: 'A;B', gameNumber: 3 },
    [marks],
  ],
  [
    'names that are words of a sheet',
    { bowlers: ['Total', 'Marks', 'Nan', 'Ann.', 'Ann'], league: 'League' },
    [marks, 'X', 1, 99, 99],
  ],
])('a game with %s comes back the same, and adds nothing a second time', async (_, start, lines) => {
  const book = await openBook();
  await expectRoundTrip(book, await bowl(book, start, lines));
});

test('a corrected game and an abandoned one come back as they stand', async () => {
  const book = await openBook();
  const game = await bowl(book, { bowlers: ['Ann'] }, [marks]);
  await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 167 });
  await book.send(game, { type: 'CorrectFrame', bowler: 'Ann', frame: 3, balls: [8, 0], reason: 'Video', by: 'Ref' });
  await expectRoundTrip(book, game);
  await book.send(game, { type: 'AbandonGame', reason: 'Wrong lane' });
  await expectRoundTrip(book, game);
});

test('a bowler who left comes back withdrawn, with the total that was awarded', async () => {
  const book = await openBook();
  const game = await bowl(book, { bowlers: [{ name: 'Ann', teamName: 'Owls' }], week: 3 }, ['X 72']);
  await book.send(game, { type: 'WithdrawBowler', bowler: 'Ann', total: 140, reason: 'Hurt', by: 'Ref' });
  await expectRoundTrip(book, game);
});

test('any name comes back the same', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.string({ unit: fc.constantFrom(...`'"=+-@,; \u00a01a`.split('')) }),
  );
  const names = text.filter(name => nameSchema.safeParse(name).success);
  await fc.assert(
    fc.asyncProperty(names, async name => {
      const book = await openBook();
      await expectRoundTrip(book, await bowl(book, { bowlers: [name] }, ['-/']));
    }),
    { numRuns: rounds(40) },
  );
});

test('no name or marks can become a formula, a number or a date', async () => {
  const book = await openBook();
  const game = await bowl(book, { bowlers: ['=1+1', '@A1', '007', 'May 5', 'true', "O'Neil"] }, [
    '-/',
    '7/',
    '9-',
    '36',
    '1/ 5',
    'X',
  ]);
  const rows = parse<{ bowler: string; marks: string }>(await book.export(game, { format: 'csv' }), {
    columns: true,
    bom: true,
  });
  expect(rows.map(({ bowler }) => bowler)).toEqual(["'=1+1", "'@A1", "'007", "'May 5", "'true", "O'Neil"]);
  expect(rows.map(({ marks }) => marks)).toEqual(["'-/", "'7/", "'9-", "'36", "'1/ 5", 'X']);
});

test('an export that is edited corrects its own game, and one that is out of date changes nothing', async () => {
  const book = await openBook();
  const game = await bowl(book, { bowlers: ['Ann', 'Bob'] }, ['X 7', 'X 72']);
  const csv = await book.export(game, { format: 'csv' });
  await book.send(game, { type: 'RollBall', bowler: 'Ann', pins: 3 });

  const { games } = await book.import(Buffer.from(csv.replace('X 72,28', 'X 71,26')), { update: true });
  expect(games).toMatchObject([
    { game, outcome: 'unchanged' },
    { game, outcome: 'updated' },
  ]);
  expect((await book.view(game)).bowlers.map(({ score }) => score)).toEqual([30, 26]);
});
