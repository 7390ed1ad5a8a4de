import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile } from '../src/index.js';
import { openBook } from './books.js';

const folder = 'test/golden/rulings-1';

async function imported(name: string) {
  expect((await auditFile(`${folder}/${name}`)).ok).toBe(true);
  const book = await openBook();
  await book.import(`${folder}/${name}`);
  const [{ game }] = await book.list();
  const unpacked = await openBook();
  await unpacked.import(await book.export(game, { series: true, format: 'packed' }));
  expect(await unpacked.export(game, { series: true })).toBe(readFileSync(`${folder}/${name}`, 'utf8'));
  return { book, series: await book.series(game) };
}

test('a stored set with a walkover, a reversed round and an awarded set keeps its winners', async () => {
  const { series } = await imported('set.jsonl');
  expect(series.rounds.map(({ winners }) => winners)).toEqual([['Ann'], ['Ben'], ['Ben']]);
  expect(series).toMatchObject({ winners: ['Ben'], firstTo: 3, awardedIn: series.games[2] });
});

test('a stored night keeps a name that was mended for all of it, and one for a single game', async () => {
  expect((await imported('night.jsonl')).series.players).toMatchObject([
    { name: 'Ann', total: 150 },
    { name: 'Ben', total: 210 },
    { name: 'Cy', total: 160 },
  ]);
});

test('a set that 1.0.0 ended with two draws and two winners goes on, and its receipt holds', async () => {
  const { book, series } = await imported('two-draws.jsonl');
  const receipt = JSON.parse(readFileSync(`${folder}/two-draws-receipt.json`, 'utf8'));
  expect((await auditFile(`${folder}/two-draws.jsonl`, { receipt, key: receipt.key })).ok).toBe(true);
  expect(series.winners).toEqual([]);
  expect(await book.view((await book.next(series.games[1])).game)).toMatchObject({ status: 'playing' });
});
