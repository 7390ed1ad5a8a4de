import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { drawProjection } from '../../src/cli/drawing/projection.js';
import { styleFor } from '../../src/cli/drawing/style.js';
import { launchServer } from '../e2e/server-process.js';
import { jsonLines, openTerminal, patiently } from './terminal.js';

const plugin = `
  import { defineProjection } from '${pathToFileURL(resolve('dist/rules.js')).href}';
  const define = (name, rows) => defineProjection({
    name, version: 2, kind: 'bowling', labels: ['league'], rows, total: values => values.at(-1),
  });
  const each = value => view => view.bowlers.map(line => ({ key: line.name, value: value(line), labels: { league: view.league ?? '' } }));
  export const scores = define('scores', each(line => line.score));
  export const hostile = define('hostile', each(() => ({ '\\x1b[2J': '\\x1b[31m', list: ['\\u202e'] })));
  export const many = define('many', () => Array.from({ length: 2001 }, (_, n) => ({ key: 'k' + (1e4 + n), value: n })));
  export const broken = define('broken', () => { throw new Error('No such pin'); });`;

async function withGame() {
  const terminal = openTerminal();
  const file = terminal.file('plugin.mjs', plugin);
  const game = await terminal.startBowling('Ann', 'Ben', '--league', 'Monday');
  const roll = (pins: number) => terminal.scorebook('send', game, JSON.stringify({ type: 'RollBall', pins }));
  await roll(10);
  const projection = (...args: string[]) => terminal.scorebook('projection', ...args, '--plugin', file);
  const rows = async (...args: string[]) => JSON.parse((await projection(...args, '--json')).out);
  return { ...terminal, file, game, roll, projection, rows };
}

const ann = { key: 'Ann', value: 10 };
const ben = { key: 'Ben', value: 0 };

test.each([
  [
    [
      { key: 'Ann', value: 7 },
      { key: '山田', value: 120 },
    ],
    ['key   value', 'Ann       7', '山田    120'],
  ],
  [
    [
      { key: 'Ann', value: { 回数: 1, clean: true } },
      { key: 'Ben', value: { note: null, last: [9, 1] } },
    ],
    ['key  回数  clean  last', 'Ann     1  yes', 'Ben               [9,1]'],
  ],
  [[{ key: 'Ann', value: [{ pin: '7' }, { pin: '10' }] }], ['key  pin', 'Ann  7', '     10']],
  [
    [
      { key: 'Ann', value: [] },
      { key: 'Ben', value: 'x'.repeat(99) },
    ],
    ['key  value', 'Ann  []', `Ben  ${'x'.repeat(59)}…`],
  ],
  [[], ['No rows.']],
])('values are drawn by their shape: %#', (rows, lines) => {
  expect(drawProjection(rows, styleFor({}, {}))).toEqual(lines);
});

test('a table is drawn or given as JSON, whole or in part, now or as it stood', async () => {
  const { projection, rows, json, game, roll } = await withGame();
  expect(await projection('scores')).toEqual({ code: 0, out: 'key  value\nAnn     10\nBen      0\n', err: '' });
  expect(await rows('scores', '--descending')).toEqual([ben, ann]);
  expect(await rows('scores', '--limit', '1')).toEqual([ann]);
  expect(await rows('scores', '--after', 'Ann')).toEqual([ben]);
  expect(await rows('scores', '--where', 'key=Ben', '--where', 'key=Cy', '--where', 'league=Monday')).toEqual([ben]);
  expect(await rows('scores', '--where', 'league=Friday')).toEqual([]);
  expect(await rows()).toContainEqual({ name: 'scores', version: 2, labels: ['league'] });

  const { at } = await json('replay', game);
  await expect.poll(() => new Date().toISOString() > at).toBe(true);
  await roll(7);
  expect(await rows('scores', '--as-of', at)).toEqual([ann, ben]);
  expect(await rows('scores')).toEqual([ann, { key: 'Ben', value: 7 }]);
});

test('a person gets a screenful of a long table, and a program all of it', async () => {
  const { projection, rows } = await withGame();
  const lines = (await projection('many')).out.trimEnd().split('\n');
  expect(lines.slice(50)).toEqual(['k10049     49', 'For more, give --limit or --after.']);
  expect((await rows('many', '--after', 'k10000')).map(({ value }) => value)).toEqual(
    Array.from({ length: 2000 }, (_, n) => n + 1),
  );
});

test('nothing in a table can command the terminal', async () => {
  const { out } = await (await withGame()).projection('hostile');
  expect(out).toContain('\\u001b[2J');
  expect(out.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('a wrong name, a wrong flag and a projection that throws each say so', async () => {
  const { projection, game } = await withGame();
  expect((await projection('score')).err).toContain('scores');
  expect(await projection('broken', '--json')).toMatchObject({ code: 1, out: '', err: expect.stringContaining(game) });
  for (const flags of [
    ['--watch'],
    ['scores', '--where', 'league'],
    ['scores', '--where', 'lane=4'],
    ['scores', '--limit', '0'],
    ['scores', '--watch', '--as-of', '2026-10-01'],
  ]) {
    expect(await projection(...flags)).toMatchObject({ code: 2, out: '' });
  }
});

test("a server's table is read and followed with no plug-in at hand", async () => {
  const { start, scorebook, file, data, roll } = await withGame();
  const { url } = await launchServer({ data, flags: ['--plugin', file] });
  expect((await scorebook('projection', '--server', url)).out).toMatch(/^scores +2 +league$/m);
  expect(JSON.parse((await scorebook('projection', 'many', '--server', url, '--json')).out)).toHaveLength(2001);

  const watcher = start(['projection', 'scores', '--where', 'key=Ben', '--watch', '--json', '--server', url]);
  await expect.poll(() => jsonLines(watcher.seen.out), patiently).toEqual([[ben]]);
  await roll(7);
  await expect.poll(() => jsonLines(watcher.seen.out), patiently).toEqual([[ben], [{ key: 'Ben', value: 7 }]]);
  expect((await watcher.interrupt()).code).toBe(0);
});
