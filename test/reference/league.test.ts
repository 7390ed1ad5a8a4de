import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { openBook } from '../books.js';
import { referencePath } from './data.js';

const rowsOf = (file: string) => parse<Record<string, string>>(readFileSync(file), { columns: true, bom: true });

test('the team league gives every published point', async () => {
  const file = referencePath('bowling/team-league.csv');
  const book = await openBook();
  await book.leagues.start({ name: 'Liga', games: 4, seriesPoints: 0, sheetHandicaps: true });
  const columns = {
    name: 'JUGADOR',
    team: 'EQUIPO',
    match: 'EQUIPOS',
    handicap: 'HANDI',
    total: 'PUNTOS',
    game: 'LINEA',
    absent: 'CIEGO',
    week: 'JORNADA',
    date: 'FECHA',
  };
  const { ok, games } = await book.import(file, { league: 'Liga', columns });
  expect([ok, games.length]).toEqual([true, 448]);

  const published = new Map(
    rowsOf(file).map(row => [`${row.JORNADA} ${row.EQUIPO} ${row.LINEA}`, Number(row.PTOS_GAN)]),
  );
  const derived = new Map<string, number | undefined>();
  for (const week of [1, 2])
    for (const { teams, contests } of (await book.league('Liga', { week })).matches)
      for (const { number, points } of contests)
        for (const [side, team] of teams.entries()) derived.set(`${week} ${team} ${number}`, points[side]);
  expect(published.size).toBe(112);
  expect(derived).toEqual(published);

  for (const { name, points } of (await book.league('Liga')).teams) {
    const own = [...published].filter(([key]) => key.includes(` ${name} `));
    expect(points).toBe(own.reduce((sum, [, each]) => sum + each, 0));
  }
});

test.each([
  ['Fall 2020', 22],
  ['Fall 2022', 64],
])('the recaps of %s give every published average and handicap', async (name, nights) => {
  const file = referencePath('bowling/recap-handicaps.csv');
  const rows = rowsOf(file).filter(({ league }) => league === name);
  expect(rows).toHaveLength(nights);
  const book = await openBook();
  await book.leagues.start({ name, basis: 230, percentage: 90, establishedAfter: 9 });
  for (const { bowler, avg_before } of rows.filter(({ week }) => week === '1'))
    await book.leagues.send(name, { type: 'EnterBowler', bowler: bowler!, average: Number(avg_before) });
  expect((await book.import(file, { league: name })).ok).toBe(true);

  for (const { bowler, week, avg_after } of rows) {
    const { bowlers } = await book.league(name, { week: Number(week) });
    expect([bowler, week, bowlers.find(each => each.name === bowler)?.average]).toEqual([
      bowler,
      week,
      Number(avg_after),
    ]);
  }
  const derived = (await book.league(name)).bowlers.flatMap(bowler =>
    bowler.weeks.map(({ week, average, handicap }) => [bowler.name, week, average, handicap].join()),
  );
  expect(derived.sort()).toEqual(rows.map(row => [row.bowler, row.week, row.avg_before, row.handicap].join()).sort());
  const audit = await book.leagues.audit(name);
  expect([audit.ok, audit.games.flatMap(({ warnings }) => warnings)]).toEqual([true, []]);
});

test('spellings that differ in a full stop or in width are one bowler', async () => {
  const book = await openBook();
  await book.leagues.start({ name: 'L' });
  await book.import(referencePath('sheets/near-names.csv'), { league: 'L' });
  expect((await book.league('L')).bowlers).toMatchObject([
    { name: 'Teo', games: 9 },
    { name: 'Orla', games: 9, average: 153 },
  ]);
});

test('one name in two matches of a night is asked about, and can be two bowlers', async () => {
  const book = await openBook();
  await book.leagues.start({ name: 'L' });
  const file = referencePath('sheets/namesakes.csv');
  const id = 'name:Sam Vale (Cedar)';
  await expect(book.import(file, { league: 'L' })).rejects.toMatchObject({
    code: 'league.doubtful-name',
    questions: [{ id }],
  });
  await book.import(file, { league: 'L', answers: { [id]: 'new' } });
  expect((await book.league('L')).bowlers.filter(({ name }) => name.startsWith('Sam'))).toMatchObject([
    { team: 'Ash', average: 200 },
    { team: 'Cedar', average: 100 },
  ]);
});
