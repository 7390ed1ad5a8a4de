import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { leagueEvents } from '../src/domain/league/events.js';
import { auditFile } from '../src/index.js';
import { openBook } from './books.js';
import { parseHistory } from './forge.js';
import { collect } from './store/sample-stores.js';

const name = 'Thursday Doubles';
const path = (file: string) => `test/golden/league-1/${file}`;
const history = readFileSync(path('league.jsonl'), 'utf8');

test('the stored leagues hold every type of event', () => {
  const files = readdirSync('test/golden', { recursive: true, encoding: 'utf8' }).filter(file =>
    file.endsWith('league.jsonl'),
  );
  const held = files.flatMap(file => parseHistory(readFileSync(`test/golden/${file}`, 'utf8')).map(({ type }) => type));
  expect([...leagueEvents].filter(type => !held.includes(type))).toEqual([]);
});

test('a stored league passes its audit', async () => {
  expect((await auditFile(path('league.jsonl'))).ok).toBe(true);
});

test.each(['league.jsonl', 'league.sbk'])('%s gives the same tables, and exports to the same bytes', async file => {
  const book = await openBook();
  await book.import(path(file));
  for (const table of parseHistory(readFileSync(path('tables.jsonl'), 'utf8')))
    expect(await book.league(name, { week: table.week })).toMatchObject(table);
  expect((await collect(book.leagues.export(name))).join('')).toBe(history);
});

test('its nights are found again, so a recap that is sent once more adds nothing', async () => {
  const book = await openBook();
  await book.import(path('league.jsonl'));
  const lines = [
    { bowler: 'Flo', team: 'Wrens', scores: [131, 'absent' as const] },
    { bowler: null, team: 'Wrens', scores: [0, 0] },
  ];
  expect(await book.leagues.recap(name, { week: 2, lines })).toMatchObject({ recorded: [], changes: [] });
});
