import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile } from '../src/index.js';
import { examine } from '../src/web/checker/examine.js';
import { Shelf } from '../src/web/keeper/shelf.js';
import { serveInProcess } from './server/serving.js';

const path = (name: string) => `test/golden/receipts-2/${name}`;
const items = JSON.parse(readFileSync(path('local-storage.json'), 'utf8'));
const key = JSON.parse(items['scorebook.key']);

test.each([
  ['series.jsonl', [{ Ann: 105 }, { Ann: 0 }]],
  ['league.jsonl', [{ Ann: 150 }, { Ben: 140 }, { Aces: 2, Bees: 0 }]],
])('the receipt in %s holds for every history in it', async (name, scores) => {
  const { ok, games } = await auditFile(path(name), { key });
  expect(ok).toBe(true);
  expect(games.map(audit => [audit.checks.receipt, audit.scores])).toEqual(scores.map(each => ['passed', each]));
});

test('a receipt that a browser kept is still read, and still matches its game', async () => {
  const names = Object.keys(items);
  const storage = { length: names.length, key: index => names[index], getItem: name => items[name] ?? null };
  const [kept] = new Shelf(() => storage as Storage).all();
  expect(kept).toMatchObject({ title: 'Ann', receipt: { key, scores: { Ann: 105 } } });

  const { url, book } = await serveInProcess();
  await book.import(path('series.jsonl'));
  const { game, hash } = kept!.receipt;
  expect(await examine({ origin: url, game, kept: kept!.receipt, whole: true })).toMatchObject({ latest: { hash } });
});
