import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile } from '../src/index.js';
import { openBook } from './books.js';

const history = 'test/golden/season-1/league.jsonl';

test('a stored split season passes its audit, and has the same tables and champion', async () => {
  expect((await auditFile(history)).ok).toBe(true);
  const book = await openBook();
  await book.import(history);
  expect(await book.league('L')).toMatchObject(JSON.parse(readFileSync('test/golden/season-1/table.json', 'utf8')));
});
