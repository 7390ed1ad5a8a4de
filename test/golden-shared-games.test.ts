import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { BowlingCommand } from '../src/domain/bowling/commands.js';
import type { Scorebook } from '../src/index.js';
import { exportOf, openBook } from './books.js';
import { signed } from './league/secretary.js';

const read = (file: string) => readFileSync(`test/golden/${file}`, 'utf8');
const expected = JSON.parse(read('shared-games-1/expected.json'));
const sheet = read('shared-games-1/week-1.csv');
const mended = Buffer.from(sheet.replace('Ann,150', 'Ann,200'));

/** Monday and Friday imported one sheet under version 1.0.0, and share its games. */
async function openShared() {
  const book = await openBook();
  await book.import('test/golden/shared-games-1/store.jsonl');
  return book;
}

async function expectReceiptToHold(book: Scorebook, name: string) {
  const { games } = await book.leagues.audit(name, { receipt: expected[name].receipt });
  expect(games.flatMap(({ findings }) => findings)).toEqual([]);
}

test.each(['Monday', 'Friday'])('%s opens as it was, and its sheet adds nothing', async name => {
  const book = await openShared();
  const { games, teams, bowlers } = expected[name];
  expect(await book.league(name)).toMatchObject({ teams, bowlers });
  await book.leagues.import(name, Buffer.from(sheet));
  expect(await book.leagues.games(name)).toEqual(games);
  await expectReceiptToHold(book, name);
});

const total = { type: 'RecordTotal', bowler: 'Ann', total: 200, ...signed } as const;
const lines = [
  { bowler: 'Ann', team: 'Owls', scores: [200, 160] },
  { bowler: 'Boris', team: 'Owls', scores: [120, 130] },
];

test.each<[string, (book: Scorebook) => Promise<unknown>]>([
  ['a correction', book => book.leagues.correct('Friday', expected.Friday.games[0], total)],
  ['a recap', book => book.leagues.recap('Friday', { week: 1, lines, ...signed })],
  ['a mended sheet', book => book.leagues.import('Friday', mended, { update: true })],
])('%s parts a shared game, and is made once however often it is sent', async (_, correct) => {
  const book = await openShared();
  const [monday, record] = [await book.league('Monday'), await book.leagues.amendments('Monday')];
  await correct(book);
  await correct(book);
  expect([await book.league('Monday'), await book.leagues.amendments('Monday')]).toEqual([monday, record]);
  const { sides } = await book.leagues.match('Friday', 'Owls');
  expect(sides[0].lines.map(({ score }) => score)).toEqual([200, 120, 160, 130]);

  const [entry, ...others] = await book.leagues.amendments('Friday');
  expect(others).toEqual([]);
  expect(await book.leagues.changes('Friday', entry)).toContainEqual(expect.objectContaining({ was: 150, now: 200 }));
  for (const name of ['Monday', 'Friday']) await expectReceiptToHold(book, name);
});

test.each<BowlingCommand>([
  total,
  { type: 'RollBall', bowler: 'Ann', pins: 10 },
  { type: 'RecordFrame', bowler: 'Ann', balls: [7, 2] },
  { type: 'AmendGame', bowler: 'Ann', name: 'Zoe', ...signed },
  { type: 'AdmitBowler', bowler: 'Zoe', ...signed },
  { type: 'AbandonGame', reason: 'A slip.' },
])('$type straight to a shared game is refused, and says how to correct it', async command => {
  const book = await openShared();
  const before = await exportOf(book);
  await expect(book.send(expected.Friday.games[0], command)).rejects.toMatchObject({
    code: 'league.shared-game',
    message: expect.stringMatching(/counts in Friday and Monday.*leagues\.correct/),
  });
  const inTerminal = { RecordTotal: 'league correct', AbandonGame: 'league release' }[command.type as string];
  const { message } = await book.send(expected.Friday.games[0], command).catch(error => error);
  expect(/"scorebook (.*?)"/.exec(message)?.[1]).toBe(inTerminal);
  expect(await exportOf(book)).toBe(before);
});

test('a shared game takes a protest, and takes any command once it is one league’s alone', async () => {
  const book = await openShared();
  const [game] = expected.Friday.games;
  await book.send(game, { type: 'OpenDispute', by: 'Di', against: 'Ann', reason: 'It was 140.' });
  await book.leagues.correct('Friday', game, total);
  const friday = await book.league('Friday');
  await book.send(game, { ...total, total: 99 });
  expect(await book.league('Friday')).toEqual(friday);
  expect((await book.leagues.match('Monday', 'Owls', { week: 1 })).sides[0].lines[0].score).toBe(99);
});

test('a mended sheet that is imported into no league leaves shared games alone', async () => {
  const book = await openShared();
  const before = await exportOf(book);
  const { games } = await book.import(mended, { update: true });
  expect(games[0]).toMatchObject({
    outcome: 'refused',
    message: expect.stringContaining('may change only one league'),
  });
  expect(await exportOf(book)).toBe(before);
});

test('a score that version 1.0.0 typed over an absence is one entry', async () => {
  const book = await openShared();
  const [entry, ...others] = await book.leagues.amendments('Monday');
  expect([entry.sentence, others]).toEqual([
    "Kim changes Ann's game 2 of week 2 from absent to 190: She came after all.",
    [],
  ]);
  expect(await book.leagues.changes('Monday', entry)).toContainEqual(expect.objectContaining({ was: 145, now: 190 }));
});

test.each(['league.jsonl', 'league.sbk'])('%s, with deeds and a copied game, gives the same record', async file => {
  const book = await openBook();
  await book.import(`test/golden/deeds-1/${file}`);
  expect(await book.leagues.export('Friday')).toBe(read('deeds-1/league.jsonl'));
  expect(await book.leagues.amendments('Friday')).toMatchObject(JSON.parse(read('deeds-1/record.json')));
  expect((await book.leagues.audit('Friday')).ok).toBe(true);
});
