import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import type { ImportOptions } from '../../src/files/import-report.js';
import type { Scorebook } from '../../src/library/scorebook.js';
import { openBook, openBookAndStore } from '../books.js';
import { rounds } from '../effort.js';
import { ballColumns, boxes, file, marks, workbook, worksheet } from './reading/samples.js';

const header = 'bowler,date,game,marks,total';
const mended = marks.replace('9-', '8-');
const nines = '9- '.repeat(10).trim();
const fives = `${'5/ '.repeat(9)}5/5`;
const update = { update: true };

async function outcomes(book: Scorebook, rows: readonly string[], options?: ImportOptions) {
  const { games } = await book.import(file(header, ...rows), options);
  return games.map(({ outcome }) => outcome);
}

async function scores(book: Scorebook) {
  const found: number[] = [];
  for await (const audit of book.auditAll()) found.push(...Object.values(audit.scores));
  return found.sort((a, b) => a - b);
}

async function bookWith(...rows: string[]) {
  const book = await openBook();
  const { games } = await book.import(file(header, ...rows));
  return { book, game: games[0]!.game! };
}

test('wrong totals and bare totals are stored, and impossible rows are not', async () => {
  const book = await openBook();
  const rows = [
    `Ann,2026-01-14,1,${marks},176`,
    'Bob,2026-01-14,1,X 56,',
    'Cy,2026-01-14,1,,150',
    'Di,,,,999',
    'Total,,,,',
  ];
  const report = await book.import(file(header, ...rows), { league: 'Trios' });

  expect(report).toMatchObject({
    ok: false,
    games: [
      { line: 2, outcome: 'added', warnings: ['The total is written as 176, but the balls give 167.'] },
      { line: 3, outcome: 'refused', message: expect.stringContaining('frame 2') },
      { line: 4, outcome: 'added' },
      { line: 5, outcome: 'refused', message: expect.stringContaining('999') },
    ],
    skipped: [{ line: 6 }],
  });
  expect(await scores(book)).toEqual([150, 167]);
  const game = report.games[0]!.game!;
  expect(await book.view(game)).toMatchObject({ league: 'Trios', playedOn: '2026-01-14', gameNumber: 1 });
  expect((await book.audit(game)).games[0]?.findings).toMatchObject([{ recorded: 176, computed: 167 }]);
});

test('a row gives the same game id in every release', async () => {
  expect((await bookWith(`Ann,2026-01-14,1,${marks},167`)).game).toBe('5a37c88ed0543e19');
});

test.each([
  ['another date spelling and letter case', file(header, `ANN,14.1.26,Game 1,${marks},167`)],
  [
    'another layout',
    file(
      `date;game;name;${ballColumns()};score`.replaceAll(',', ';'),
      `1/14/2026;1;Ann;${boxes.replaceAll(',', ';')};167`,
    ),
  ],
  ['a workbook', workbook({ A: worksheet([header.split(','), ['Ann', new Date('2026-01-14'), 1, marks, 167]]) })],
  ['no balls', file(header, 'Ann,2026-01-14,1,,167')],
])('the same sheet with %s adds nothing', async (_, variant) => {
  const { book, game } = await bookWith(`Ann,2026-01-14,1,${marks},167`);
  expect(await book.import(variant, update)).toMatchObject({ ok: true, games: [{ game, outcome: 'unchanged' }] });
});

describe('a mended row', () => {
  test.each([
    ['a date and a game number', '2026-01-14,1'],
    ['a date only', '2026-01-14,'],
    ['a game number only', ',1'],
    ['neither', ','],
  ])('with %s is reported, and recorded only on request', async (_, occasion) => {
    const { book, game } = await bookWith(`Ann,${occasion},${marks},165`);
    const sheet = file(header, `Ann,${occasion},${mended},165`);

    const message = 'For Ann, frame 3 was 9- and is now 8-.';
    expect(await book.import(sheet)).toMatchObject({ ok: false, games: [{ game, outcome: 'changed', message }] });
    expect(await scores(book)).toEqual([167]);
    expect(await book.import(sheet, update)).toMatchObject({ ok: true, games: [{ game, outcome: 'updated' }] });
    expect(await book.audit(game)).toMatchObject({
      ok: true,
      games: [
        {
          scores: { Ann: 165 },
          corrections: expect.arrayContaining([
            expect.objectContaining({ frame: 3, was: '9-', now: '8-', by: 'Score sheet' }),
          ]),
        },
      ],
    });
    expect(await book.import(sheet, update)).toMatchObject({ games: [{ game, outcome: 'unchanged' }] });
  });

  test.each([
    ['has a new total', `${marks},176`, `${marks},167`, 167],
    ['gains its balls', ',167', `${marks},167`, 167],
    ['gains balls and another total', ',160', `${marks},167`, 167],
    ['has another bare total', ',150', ',155', 155],
    ['is bowled on', 'X 7,', `${marks},167`, 167],
    ['gains a fill ball', `${'9- '.repeat(9)}9-,90`, `${'9- '.repeat(9)}9/5,96`, 96],
    ['is written anew', `${nines},90`, `${marks},167`, 167],
  ])('that %s stays one game', async (_, before, after, score) => {
    const { book, game } = await bookWith(`Ann,2026-01-14,1,${before}`);
    expect(await outcomes(book, [`Ann,2026-01-14,1,${after}`], update)).toEqual(['updated']);
    expect(await scores(book)).toEqual([score]);
    expect((await book.audit(game)).ok).toBe(true);
  });

  test('whose total is no longer right fails its audit, as the sheet does', async () => {
    const { book, game } = await bookWith(`Ann,2026-01-14,1,${marks},167`);
    await outcomes(book, [`Ann,2026-01-14,1,${mended},167`], update);
    expect((await book.audit(game)).games[0]?.findings).toMatchObject([{ recorded: 167, computed: 165 }]);
  });

  test('is recorded all or none', async () => {
    const { book } = await bookWith(`Ann,2026-01-14,1,${marks},167`);
    expect(await outcomes(book, [`Ann,2026-01-14,1,${mended},16500`], update)).toEqual(['refused']);
    expect(await scores(book)).toEqual([167]);
  });

  test('that was impossible is added once', async () => {
    const rows = (first: string) => [`Ann,2026-01-14,,${first},167`, `Ann,2026-01-14,,${nines},90`];
    const { book } = await bookWith(...rows(marks.replace('9-', '95')));
    expect(await outcomes(book, rows(marks), update)).toEqual(['added', 'unchanged']);
    expect(await scores(book)).toEqual([90, 167]);
  });

  test('with another handicap is told so, and amends the game on request', async () => {
    const { book, game } = await bookWith(`Ann,2026-01-14,1,${marks},167`);
    const sheet = file(`${header},handicap`, `Ann,2026-01-14,1,${marks},167,20`);
    const { games } = await book.import(sheet);
    expect(games).toMatchObject([{ warnings: [expect.stringContaining('handicap is now 20')] }]);
    await book.import(sheet, update);
    expect(await book.view(game)).toMatchObject({ bowlers: [{ handicap: 20 }] });
  });
});

describe("an official's decision", () => {
  const row = (frames: string, total: number | '') => [`Ann,2026-01-14,1,${frames},${total}`];
  const correction = { type: 'CorrectFrame', bowler: 'Ann', reason: 'Video', by: 'Ref' } as const;

  test('outlasts the unchanged sheet, and a mend to another frame', async () => {
    const { book, game } = await bookWith(...row(marks, 167));
    await book.send(game, { ...correction, frame: 7, balls: [0, 7] });
    await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 168, reason: 'Video' });

    expect(await outcomes(book, row(marks, 167), update)).toEqual(['unchanged']);
    expect(await outcomes(book, row(mended, 167), update)).toEqual(['updated']);
    expect(await book.view(game)).toMatchObject({ bowlers: [{ score: 166, recordedTotal: 168 }] });
  });

  test('to void a game outlasts a mend', async () => {
    const { book, game } = await bookWith(...row(marks, 167));
    await book.send(game, { type: 'AbandonGame', reason: 'Wrong lane' });
    expect(await outcomes(book, row(mended, 165), update)).toEqual(['unchanged']);
    expect(await scores(book)).toEqual([167]);
  });

  test('to take back a frame never lets later frames slide into its place', async () => {
    const { book, game } = await bookWith(...row('X 7/', ''));
    await book.send(game, { ...correction, frame: 2, balls: [] });
    expect(await outcomes(book, row('X 7/ 9-', ''), update)).toEqual(['refused']);
  });
});

describe('rows that share an identity', () => {
  test('are all stored, but a row pasted twice only once', async () => {
    const book = await openBook();
    const [one, other] = [`Ann,2026-01-14,1,${marks},167`, `Ann,2026-01-14,1,${nines},90`];
    const { games, skipped } = await book.import(file(header, one, other, one));
    expect(games.map(({ outcome, warnings }) => [outcome, warnings.length])).toEqual([
      ['added', 0],
      ['added', 1],
    ]);
    expect(skipped).toMatchObject([{ line: 4 }]);
  });

  test('may be equal games where there is no game number', async () => {
    const rows = [`Ann,2026-01-14,,${nines},90`, `Ann,2026-01-14,,${nines},90`];
    const { book } = await bookWith(...rows);
    expect(await outcomes(book, rows)).toEqual(['unchanged', 'unchanged']);
    expect(await scores(book)).toEqual([90, 90]);
  });

  test('keep their games however they are sorted, mended and added to', async () => {
    const after = [`${mended},165`, `${nines},90`, `${fives},150`, `${'X '.repeat(12)},300`];
    const arrangement = fc.tuple(
      fc.constantFrom('2026-01-14,1', '2026-01-14,', ','),
      fc.shuffledSubarray(after, { minLength: 4 }),
    );
    await fc.assert(
      fc.asyncProperty(arrangement, async ([occasion, shuffled]) => {
        const rows = (games: string[]) => games.map(game => `Ann,${occasion},${game}`);
        const { book } = await bookWith(...rows([`${marks},167`, `${nines},90`, `${fives},155`]));
        await outcomes(book, rows(shuffled), update);
        expect(await scores(book)).toEqual([90, 150, 165, 300]);
      }),
      { numRuns: rounds(20) },
    );
  });

  test('are different games in different undated sheets, even if they look alike', async () => {
    const { book } = await bookWith(`Ann,,,${marks},167`);
    expect(await outcomes(book, [`Ann,,,${mended},165`], update)).toEqual(['added']);
  });

  test('are different games on the sixth of February and the second of June', async () => {
    const { book } = await bookWith('Ann,2026-02-06,1,,150');
    expect(await outcomes(book, ['Ann,2026-06-02,1,,150'], update)).toEqual(['added']);
  });
});

test('a date that is settled only as the sheet grows does not count its game twice', async () => {
  const first = `Ann,2/6/2026,1,${marks},167`;
  const { book } = await bookWith(first);
  expect(await outcomes(book, [first, `Ann,2/13/2026,1,${nines},90`])).toEqual(['unchanged', 'added']);
});

test.each([',1', '14 Jann 2026,1', '2026-01-14,', ','])(
  'a row that had only %j is not added again once it is filled in',
  async before => {
    const { book } = await bookWith(`Ann,${before},${marks},165`);
    expect(await outcomes(book, [`Ann,2026-01-14,1,${marks},165`])).toEqual(['unchanged']);
    expect(await outcomes(book, [`Ann,2026-01-14,1,${mended},165`, `Ann,2026-01-14,2,${nines},90`])).toEqual([
      'changed',
      'added',
    ]);
  },
);

test('a game that was bowled on after its import is still the game of its row', async () => {
  const { book, game } = await bookWith('Ann,,,X 7,');
  await book.send(game, { type: 'RollBall', pins: 2 });
  expect(await outcomes(book, ['Ann,,,X 7,'], update)).toEqual(['unchanged']);
});

test('two imports of one sheet at once store each game once', async () => {
  const book = await openBook();
  const rows = [`Ann,,,${marks},167`, `Ann,,,${nines},90`];
  const both = await Promise.all([outcomes(book, rows), outcomes(book, rows)]);
  expect(both.flat().sort()).toEqual(['added', 'added', 'unchanged', 'unchanged']);
  expect(await scores(book)).toEqual([90, 167]);
});

test('a failing store ends the import, and importing again completes it', async () => {
  const { book, store } = await openBookAndStore();
  const rows = [`Ann,,,${marks},167`, `Ann,,,${nines},90`];
  vi.spyOn(store, 'append').mockRejectedValueOnce(new ScorebookError('store.full', 'The disk is full.'));

  await expect(outcomes(book, rows)).rejects.toMatchObject({ code: 'store.full' });
  await vi.waitFor(async () => expect(await book.list()).toHaveLength(1), 30_000);
  expect(await outcomes(book, rows)).toEqual(['added', 'unchanged']);
  expect(await scores(book)).toEqual([90, 167]);
  await book.close();
});

test('a long sheet reports its progress', async () => {
  const book = await openBook();
  const onProgress = vi.fn();
  await outcomes(
    book,
    Array.from({ length: 300 }, (_, game) => `Ann,2026-01-14,${game},,150`),
    { onProgress },
  );
  expect(onProgress).toHaveBeenLastCalledWith(300);
  expect(await scores(book)).toHaveLength(300);
});

test('a changed row is counted once in the progress, and keeps its place in the results', async () => {
  const rows = (first: number) => [first, 160, 170].map((total, game) => `Ann,2026-01-14,${game + 1},,${total}`);
  const { book } = await bookWith(...rows(150));
  const onProgress = vi.fn();
  expect(await outcomes(book, rows(151), { onProgress })).toEqual(['changed', 'unchanged', 'unchanged']);
  expect(onProgress.mock.calls.flat()).toEqual([1, 2, 3]);
});

test('a league that no game could have refuses the import', async () => {
  const book = await openBook();
  await expect(outcomes(book, ['Ann,,,,150'], { league: ' ' })).rejects.toMatchObject({ code: 'query.invalid' });
});
