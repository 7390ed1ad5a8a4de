import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { from, lastValueFrom, toArray } from 'rxjs';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { scoreMarks, toViews } from '../../src/rules.js';
import { openBook } from '../books.js';
import { parseHistory } from '../forge.js';
import { darts, throwDarts } from './darts.js';

const golden = () => parseHistory(readFileSync('test/golden/format-1/classic.jsonl', 'utf8'));

test('marks are scored with no store', () => {
  expect(scoreMarks('X 36').bowlers[0].score).toBe(28);
  expect(scoreMarks('X 36', { scoring: 'current-frame' }).bowlers[0].score).toBe(39);
  expect(scoreMarks('X'.repeat(12))).toMatchObject({ status: 'over', revision: 12, bowlers: [{ score: 300 }] });
  expect(() => scoreMarks('X 38')).toThrow('frame 2');
  expect(() => scoreMarks('X', { noTap: 3 })).toThrow('noTap must be at least 7');
});

test("toViews gives the views that a book replays, of a program's game too", async () => {
  const book = await openBook({ store: ':memory:', games: [darts] });
  await book.import('test/golden/format-1/classic.jsonl');
  for (const game of [golden()[0].game, await throwDarts(book, 1, 2)]) {
    const views = from(parseHistory(await book.export(game))).pipe(toViews({ games: [darts] }), toArray());
    expect(await lastValueFrom(views)).toEqual(await lastValueFrom(book.replay(game).pipe(toArray())));
  }
});

test('toViews refuses a history with a gap', async () => {
  await expect(lastValueFrom(from(golden().toSpliced(2, 1)).pipe(toViews()))).rejects.toThrow(
    'revision 3 in place of 2',
  );
});

test('the rules bundle for a browser, and run with nothing of Node', async () => {
  const lib = { entry: 'src/rules.ts', formats: ['iife'], name: 'rules' };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } });
  expect(output[0].code).not.toMatch(/node:|__vite.browser.external/);
  expect(runInNewContext(`${output[0].code}; rules.scoreMarks('X 36').bowlers[0].score`)).toBe(28);
});

test('the client bundles for a browser too', async () => {
  const lib = { entry: 'src/client/index.ts', formats: ['es'] };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } });
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
  expect(modules.filter(id => /client\/seat|io\/platform|vite.browser.external/.test(id))).toEqual([
    expect.stringContaining('client/seat'),
  ]);
});
