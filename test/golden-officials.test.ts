import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile } from '../src/index.js';
import { openBookAndStore } from './books.js';

const games = 'test/golden/officials-1/games.jsonl';

test('a game that a secretary reinstated passes its audit, and a hidden one stays hidden', async () => {
  const report = await auditFile(games);
  expect(report.ok).toBe(true);
  expect(report.games[0].corrections).toMatchObject([{ now: 'reinstated', by: 'Kim', sender: 'secretary' }]);

  const { book, store } = await openBookAndStore();
  await book.import(games);
  await store.swapMetadata('hidden', undefined, readFileSync('test/golden/officials-1/hidden.txt', 'utf8'));
  expect(await book.list()).toMatchObject([{ status: 'over', players: [{ name: 'Ann', score: 150 }] }]);
  expect(await book.list({ hidden: true })).toMatchObject([
    { players: [{ name: 'Rude' }], hidden: { reason: 'an abusive name', actor: 'Front desk' } },
  ]);
});
