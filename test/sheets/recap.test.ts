import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { auditFile, type Scorebook } from '../../src/index.js';
import { openBook } from '../books.js';
import { file, gamesOf, read, workbook, worksheet } from './reading/samples.js';

const table = async (book: Scorebook, filter = {}) => (await book.standings(filter)).bowlers;
const findings = async (...lines: string[]) => (await auditFile(file(...lines))).games.flatMap(game => game.findings);

async function standingsOf(...lines: string[]) {
  const book = await openBook();
  const first = await book.import(file(...lines));
  expect(first.ok).toBe(true);
  const again = await book.import(file(...lines), { update: true });
  expect(again.games.map(({ outcome }) => outcome)).toEqual(first.games.map(() => 'unchanged'));
  return table(book);
}

test.each([
  'Game 1,Game 2,Game 3',
  'game1,game2,game3',
  'G1,G2,G3',
  '-1-,-2-,-3-',
  'Gm 1,Gm 2,Gm 3',
  '1st Game,2nd Game,3rd Game',
  '1,2,3',
  'Game One,Game Two,Game Three',
  'First Game,Second Game,Third Game',
])('games may be headed %s', async games => {
  expect(await read(file(`Name,${games},Series`, 'Ann,150,160,170,480'))).toEqual(
    [150, 160, 170].map(pins => `2 Ann:  = ${pins}`),
  );
});

test('a night may have any number of games, and a missed one keeps the numbers of the rest', async () => {
  const header = `name,${Array.from({ length: 12 }, (_, index) => `Game ${index + 1}`).join()}`;
  const games = await gamesOf(file(header, 'Ann,150,,-,DNB,0,160,,,,,,170'));
  expect(games.map(({ settings }) => settings.gameNumber)).toEqual([1, 6, 12]);
});

test('a cell that is no score costs only its own game', async () => {
  expect(await read(file('name,g1,g2,series', 'Ann,15O,160,310'))).toEqual([
    '2 Ann! Game 1 is "15O", which is not a score.',
    '2 Ann:  = 160',
  ]);
});

test("a team's sums are no bowler's games", async () => {
  const rows = [
    'Owls,Ann,150,160',
    'Owls,,150,160',
    'Owls,Handicap,54,54',
    'Owls,Team Total,204,214',
    'Owls,Points,1,0',
    'Owls,+ Hdcp,54,54',
    'Owls,Total w/ Hdcp,204,214',
    'Owls,Games Won,1,1',
  ];
  expect((await read(file('team,name,g1,g2', ...rows))).slice(2)).toEqual(
    [3, 4, 5, 6, 7, 8, 9].map(line => `${line} skipped`),
  );
});

test.each(['Pin Pals,250,261', 'Opponent,255,240', 'Difference,5,10', 'High Game,140,141', 'Won/Lost,1,0'])(
  'the row %s is no bowler',
  async row => {
    expect((await read(file('name,g1,g2', 'Ann,110,120', 'Bob,140,141', row))).slice(4)).toEqual(['4 skipped']);
  },
);

test('a row that equals the one above, or its sum in one game only, is a bowler', async () => {
  const rows = ['Ann,100,100', 'Di,,', 'Bob,100,100', 'Max,200,190'];
  expect(await gamesOf(file('name,g1,g2', ...rows))).toHaveLength(6);
});

test("one person's best games are not stored again", async () => {
  expect(await gamesOf(file('date,g1,g2', '2026-09-03,150,160', 'Best,150,160', 'Max,150,160'))).toHaveLength(2);
});

test('a title gives the week, so that an equal score next week is another game', async () => {
  const book = await openBook();
  await book.import(file('Mixed Trios - Week 1', 'name,g1,g2', 'Ann,150,160', 'Week 2,,', 'Ann,150,161'));
  await book.import(file('Week 3 of 32', 'name,g1,g2', 'Ann,150,162'));
  expect(await table(book)).toMatchObject([{ games: 6 }]);
});

test.each(['Scores through week 12', 'Week 1-5'])('the title %s gives no week', async title => {
  expect((await gamesOf(file(title, 'name,g1', 'Ann,150')))[0]?.settings.week).toBeUndefined();
});

test('a rank is no bowling centre', async () => {
  const games = await gamesOf(file('place,name,g1', '1,Ann,200', 'Lanes 2,Bob,190'));
  expect(games.map(({ settings }) => settings.place)).toEqual([undefined, 'Lanes 2']);
});

test.each(['Bob (absent)', 'Bob - blind', 'Blind (Bob)'])('%s is an absent score for Bob', async name => {
  expect(await gamesOf(file('name,g1', `${name},140`))).toMatchObject([{ bowler: { name: 'Bob', absent: true } }]);
});

test("an audit tells a row's warning once", async () => {
  const { games } = await auditFile(file('name,date,g1,g2,series', 'Ann,Tuesday,150,160,310'));
  expect(games.map(({ warnings }) => warnings.length)).toEqual([0, 1]);
});

test('a bowler called Won and a team called Pins are no sums', async () => {
  expect(await gamesOf(file('name,g1,g2', 'Won,150,160'))).toHaveLength(2);
  expect(await gamesOf(file('team,marks', 'Pins,X 7/'))).toHaveLength(1);
});

describe('a blank week or team', () => {
  const placed = async (...rows: string[]) =>
    (await gamesOf(file('week,team,name,g1', ...rows))).map(({ settings, bowler }) =>
      [settings.week, bowler.teamName].join(),
    );

  test('under a merged cell is that cell', async () => {
    const rows = ['1,Owls,Ann,150', ',,Bob,160', ',Herons,Cy,170', ',,Di,180', '2,Owls,Ann,151', ',,Bob,161'];
    expect(await placed(...rows)).toEqual(['1,Owls', '1,Owls', '1,Herons', '1,Herons', '2,Owls', '2,Owls']);
  });

  test("stays blank in a column that is mostly filled, or in a bowler's second row", async () => {
    expect(await placed('1,Owls,Ann,150', '1,Owls,Bob,160', '1,,Sub,170')).toEqual(['1,Owls', '1,Owls', '1,']);
    expect(await placed('1,Owls,Ann,150', ',Owls,Ann,160')).toEqual(['1,Owls', ',Owls']);
  });
});

test.each([
  ['two tables side by side', file('name,g1,g2,,name,g1,g2', 'Ann,150,160,,Bob,170,180'), /two columns for game1/],
  ['two tables headed differently', file('home,g1,g2,away,Game 1,Game 2', 'Ann,150,160,Bob,170,180'), /side by side/],
  [
    'two tables of numbered games',
    file('name,1,2,total,,name,1,2,total', 'Ann,150,160,310,,Bob,170,180,350'),
    /side by side/,
  ],
  ['a handicap beside each game', file('name,g1,hdcp,g2,hdcp', 'Ann,150,190,160,200'), /two columns for handicap/],
  ['the points of another sport', file('name,g1,g2', 'Ann,12,8', 'Bob,25,14'), /points or counts/],
  ['only standings', file('team,won,lost,total', 'Owls,30,10,130', 'Herons,25,15,125'), /not a header/],
  [
    'bowlers under an unknown header',
    file('team,member,g1,g2', 'Owls,Ann,150,160', 'Owls,Bob,170,180'),
    /Which is the name column/,
  ],
])('a recap with %s is refused, and not read in part', async (_, bytes, message) => {
  await expect(auditFile(bytes)).rejects.toThrow(message);
});

test('a recap that is said to have no names is read', async () => {
  const sheet = file('oil,g1,g2', 'House,150,160', 'Sport,170,180');
  expect(await gamesOf(sheet, { columns: { name: '' } })).toHaveLength(4);
});

test("one person's own scores need no name", async () => {
  const found = await standingsOf('Date,Game1,Game2,Game3', '1/15/26,101,102,103', '1/22/26,110,120,130');
  expect(found).toMatchObject([{ name: 'Bowler', games: 6, pins: 666, highSeries: 360 }]);
});

test('the example gives the same games as a workbook, with its teams, weeks and handicaps', async () => {
  const text = readFileSync('examples/recap.csv', 'utf8');
  const rows = text
    .trim()
    .split('\n')
    .map(line =>
      line
        .split(',')
        .map(cell => (/^\d+$/.test(cell) ? Number(cell) : cell.startsWith('2026') ? new Date(cell) : cell)),
    );
  const book = await openBook();
  const { games } = await book.import(workbook({ Recap: worksheet(rows) }));
  expect(games).toHaveLength(23);
  expect(await book.view(games[12]!.game!)).toMatchObject({
    week: 2,
    playedOn: '2026-09-10',
    bowlers: [{ name: 'Gus', teamName: 'Owls', opponent: 'Herons', handicap: 54, absent: true, score: 150 }],
  });
  expect((await book.import(Buffer.from(text))).games).toEqual(games.map(game => ({ ...game, outcome: 'unchanged' })));
  expect(await auditFile('examples/recap.csv')).toMatchObject({ ok: true, games: { length: 23 }, skipped: [] });
});

describe('the sums of a night', () => {
  const header = 'name,g1,g2,g3,series,hdcp,hdcp series';
  const right = ['Bob,100,110,120,330,90,600', 'Cy,140,141,142,423,60,603'];

  test.each([
    ['310,54,643', 'The game of 171 was left out.'],
    ['643,54,643', 'It includes the handicap.'],
    ['418,54,643', 'The digits of 481 were swapped.'],
    ['436,54,643', 'The game of 150 was added as 105.'],
    ['491,54,643', 'It is out by 10, as a slip in carrying would make it.'],
    ['481,54,481', 'The handicap was left out.'],
    ['481,54,535', 'The handicap was added once, and not for each of the 3 games.'],
  ])('written as %s are explained: %s', async (sums, explanation) => {
    expect(await findings(header, ...right, `Ann,150,160,171,${sums}`)).toMatchObject([
      { check: 'score', name: 'Ann', explanations: [explanation] },
    ]);
  });

  test('are shown as they should be, and a wrong one stores the games with a warning', async () => {
    const message = 'The series with handicap recorded for Ann is 650, but 150 + 160 + 170 + 3 × 54 is 642.';
    const sheet = [header, 'Ann,150,160,170,480,54,650'];
    expect(await findings(...sheet)).toMatchObject([{ message, recorded: 650, computed: 642 }]);
    const { games } = await (await openBook()).import(file(...sheet));
    expect(games.map(({ warnings }) => warnings)).toEqual([[], [], [message]]);
  });

  test.each(['0,86,630', '372,86,630'])('may count an absent score or not: %s', async sums => {
    expect(await auditFile(file(header, `Ann,a124,a124,a124,${sums}`))).toMatchObject({ ok: true, skipped: [] });
  });

  test('may have the handicap of the whole series', async () => {
    const games = await gamesOf(file('name,g1,g2,g3,scratch,hdcp,total', 'Ann,150,160,170,480,162,642'));
    expect(games.map(({ bowler, findings }) => [bowler.handicap, findings])).toEqual(Array(3).fill([54, []]));
  });

  test("include an average only if it is the night's", async () => {
    const nights = (...averages: number[]) => [
      'name,g1,g2,avg',
      ...averages.map((average, index) => `B${index},150,161,${average}`),
    ];
    expect(await findings(...nights(155, 155.5, 165))).toMatchObject([{ name: 'B2', recorded: 165, computed: 155 }]);
    expect(await findings(...nights(155, 140, 165))).toEqual([]);
  });
});

describe('a score that nobody bowled', () => {
  const bowled = ['Ann,2026-01-05,1,180,', 'Ann,2026-01-05,2,190,no'];
  const header = 'bowler,date,game,score,blind';

  test.each(['140,1', '140,yes', 'a140,', 'B140,', '140 (abs),'])(
    'written as %s stays out of the average',
    async cells => {
      expect(await standingsOf(header, ...bowled, `Ann,2026-01-12,1,${cells}`)).toMatchObject([
        { games: 2, average: 185 },
      ]);
    },
  );

  test('keeps the score of balls that were made up for it', async () => {
    const games = await gamesOf(file('name,marks,blind', `Ann,${'9- '.repeat(10)},yes`));
    expect(games).toMatchObject([{ frames: [], written: { total: 90 }, bowler: { absent: true } }]);
  });

  test('is refused if its flag says neither yes nor no', async () => {
    expect(await read(file(header, 'Ann,,,140,maybe'))).toEqual([expect.stringContaining('Ann! "maybe" does not say')]);
  });

  test('is kept for each vacancy, and exported as it was marked', async () => {
    const [book, other] = [await openBook(), await openBook()];
    const vacant = 'Vacant,2026-01-05,1,120,';
    const { games } = await book.import(file(header, vacant, vacant, 'Ann,2026-01-05,1,140,1'));
    expect(games.map(({ outcome, warnings }) => [outcome, warnings])).toEqual(Array(3).fill(['added', []]));
    for (const { game } of games) await other.import(Buffer.from(await book.export(game!, { format: 'csv' })));
    expect(await other.list()).toHaveLength(3);
    expect([await table(book), await table(other)]).toEqual([[], []]);
  });

  test('that was stored as bowled is marked on request', async () => {
    const book = await openBook();
    await book.import(file(header, ...bowled, 'Ann,2026-01-12,1,140,'));
    const marked = file(header, ...bowled, 'Ann,2026-01-12,1,a140,');
    expect((await book.import(marked)).games[2]).toMatchObject({
      outcome: 'changed',
      message: 'For Ann, the score is now marked as absent.',
    });
    await book.import(marked, { update: true });
    expect(await table(book)).toMatchObject([{ games: 2, average: 185 }]);
  });
});

test('a recap with no names says so, also under a row of units', async () => {
  const [game] = await gamesOf(file('League,Date,G1,G2', ',day,pins,pins', 'Autumn,2026-01-13,121,134'));
  expect(game?.warnings).toEqual([expect.stringContaining('games go under "Bowler"')]);
});

describe('a series', () => {
  const scores = [
    [150, 160, 170],
    [150, 205, 210],
  ];
  const rows = (occasion: (set: number) => string) =>
    scores.flatMap((set, index) => set.map((pins, game) => `Ann,${occasion(index + 1)},${game + 1},${pins}`));

  test.each([
    ['set', ['name,date,set,game,score', ...rows(set => `2026-01-05,${set}`)]],
    ['week with no date', ['name,week,game,score', ...rows(String)]],
    ['row of a recap', ['name,date,g1,g2,g3', ...scores.map(set => `Ann,2026-01-05,${set.join()}`)]],
  ])('is made by each %s, even where two have an equal game', async (_, lines) => {
    expect(await standingsOf(...lines)).toMatchObject([{ games: 6, highSeries: 565 }]);
  });

  test('is not cut short by an equal total in the second night of a week', async () => {
    expect(await standingsOf('name,week,game,score', ...rows(() => '1'))).toMatchObject([{ games: 6, pins: 1045 }]);
  });

  test("of another season's week is no mending of the first", async () => {
    const book = await openBook();
    await book.import(file('name,week,g1,g2', 'Ann,1,150,160'), { league: 'Autumn' });
    await book.import(file('name,week,g1,g2', 'Ann,1,150,170'), { league: 'Spring', update: true });
    expect([await table(book, { league: 'Autumn' }), await table(book, { league: 'Spring' })]).toMatchObject([
      [{ pins: 310 }],
      [{ pins: 320 }],
    ]);
  });
});
