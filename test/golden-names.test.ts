import { expect, test } from 'vitest';
import { auditFile } from '../src/index.js';
import { openBook } from './books.js';

const path = (file: string) => `test/golden/names-1/${file}`;

test('a stored league remembers its spellings and namesakes, so its sheet adds nothing and raises no question', async () => {
  expect((await auditFile(path('league.jsonl'))).ok).toBe(true);
  const book = await openBook();
  await book.import(path('league.jsonl'));
  const { games } = await book.import(path('sheet.csv'), { league: 'Names' });
  expect(games.map(({ outcome }) => outcome)).toEqual(Array(6).fill('unchanged'));
  expect((await book.league('Names')).bowlers.map(({ id, name, team, pins }) => [id, name, team, pins])).toEqual([
    [1, 'Max Orr', 'Owls', 390],
    [2, 'Ben', 'Larks', 310],
    [6, 'Max Orr (Wrens)', 'Wrens', 210],
    [3, 'Ben (2)', 'Larks', 0],
  ]);
});
