import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { example, openTerminal } from './terminal.js';

const histories = ['disputed-game', 'classic-match', 'versus-match'].map(name => example(`${name}.jsonl`));
const nines = '9-'.repeat(10);
const sheetOf = (marks: string) => `bowler,date,game,marks\nAnn,2026-09-01,1,${marks}\nBen,2026-09-08,1,XXXXXXXXXXXX\n`;

test('reading never creates a data folder', async () => {
  const { scorebook, data } = openTerminal();
  const calls = ['list', 'standings', 'rebuild', 'audit --all', 'export --all', 'key', 'receipt a', 'log a', 'watch a'];
  const codes = [];
  for (const call of calls) codes.push((await scorebook(...call.split(' '))).code);
  expect(codes).toEqual([0, 0, 0, 1, 1, 1, 1, 1, 1]);
  expect(existsSync(data)).toBe(false);
});

test('--data, --store and --json work before and after the call, and outrank the environment', async () => {
  const { scorebook, start, folder, data } = openTerminal();
  const [other, store] = [join(folder, 'other'), `sqlite:${join(folder, 'games.db')}`];
  await scorebook('--data', other, 'bowl', 'start', 'Ann');
  await scorebook('bowl', '--store', store, 'start', 'Ben');
  expect(existsSync(data)).toBe(false);

  const names = async (args: string[], env = {}) =>
    JSON.parse((await start(args, { env }).ended).out)[0].players[0].name;
  expect(await names(['list', `--data=${other}`, '--json'])).toBe('Ann');
  expect(await names(['--json', 'list'], { SCOREBOOK_DATA: other })).toBe('Ann');
  expect(await names(['--json', 'list'], { SCOREBOOK_STORE: store })).toBe('Ben');
});

test('send creates a game, takes standard input, and repeats safely with a command id', async () => {
  const { scorebook, start, json } = openTerminal();
  const game = (await scorebook('send', 'new', '{"type":"StartBowling","bowlers":["Ann"]}')).out.trim();
  const roll = () =>
    start(['send', game, '-', '--command-id', 'b1', '--json'], { stdin: '{"type":"RollBall","pins":3}' });
  const first = await roll().ended;
  expect(JSON.parse(first.out)).toMatchObject({ revision: 1, events: [{ type: 'BallRolled', data: { pins: 3 } }] });
  expect(await roll().ended).toEqual(first);
  expect((await json('replay', game)).revision).toBe(1);
});

test('an export of all imports to the same bytes, and importing again adds nothing', async () => {
  const [one, two] = [openTerminal(), openTerminal()];
  await one.scorebook('import', ...histories);
  const { out: backup } = await one.scorebook('export', '--all');
  expect(backup).toHaveLength(histories.map(path => readFileSync(path, 'utf8')).join('').length);
  expect((await two.start(['import', '-'], { stdin: backup }).ended).out).toBe('Standard input: 3 added.\n');
  expect((await two.start(['import', '-'], { stdin: backup }).ended).out).toBe('Standard input: 3 unchanged.\n');
  expect((await two.scorebook('export', '--all')).out).toBe(backup);
});

test('a missing file stops an import before anything is stored', async () => {
  const { scorebook, data } = openTerminal();
  expect((await scorebook('import', example('league-night.csv'), 'missing.csv')).code).toBe(2);
  expect(existsSync(data)).toBe(false);
});

test('changed rows are reported until --update records them, and a refused row stops no other', async () => {
  const { scorebook, json, file } = openTerminal();
  const refused = await scorebook('import', file('week.csv', sheetOf('56')));
  expect(refused).toMatchObject({ code: 1, out: expect.stringMatching(/^Line 2 refused: .*\n.*1 refused, 1 added/) });
  expect((await scorebook('import', file('week.csv', sheetOf(nines)))).code).toBe(0);

  const mended = file('week.csv', sheetOf(nines.replace('9-', 'X')));
  const changed = await scorebook('import', mended);
  expect(changed).toMatchObject({ code: 1, out: expect.stringMatching(/^Line 2 changed: .*--update/s) });
  expect(await json('import', mended, '--update')).toMatchObject({
    ok: true,
    games: expect.arrayContaining([expect.objectContaining({ file: mended, line: 2, outcome: 'updated' })]),
  });
});

test('games export as CSV and as fumen', async () => {
  const { scorebook, json } = openTerminal();
  const [bowling, , versus] = (await json('import', ...histories)).games;
  expect((await scorebook('export', bowling.game, '--format', 'csv')).out).toMatch(/Ann.*205/);
  expect((await scorebook('export', versus.game, '--format', 'fumen', '--player', 'Mia')).out).toMatch(/^v115@/);
});

test('list and standings take filters', async () => {
  const { scorebook, json, file } = openTerminal();
  await scorebook('import', file('week.csv', sheetOf(nines)), '--league', 'Monday');
  await scorebook('import', ...histories);
  const found = async (flags: string) => (await json('list', ...flags.split(' '))).length;
  const filters = ['--kind tetris', '--league Monday', '--name Mia', '--search lunch', '--to 2026-09-07', '--limit 4'];
  const counts = [];
  for (const flags of filters) counts.push(await found(flags));
  expect(counts).toEqual([2, 2, 1, 1, 1, 4]);

  const flags = '--league Monday --to 2026-09-07 --basis 200 --percentage 90'.split(' ');
  expect((await scorebook('standings', ...flags)).out).toMatch(/Handicap\nAnn +1 +90 +90 +0% +0% +99\n$/);
  expect((await scorebook('standings', ...flags, '--csv')).out).toMatch(
    /^\ufeffkind,name,.*\nbowling,Ann,1,90,90,.*,99,,\n$/,
  );

  const before = await scorebook('standings');
  expect(before.out).toMatch(/Mia +1 +1 +1538 +6/);
  await scorebook('rebuild');
  expect(await scorebook('standings')).toEqual(before);
});

test('a long list is cut for a person, and whole as JSON', async () => {
  const { scorebook, json, file } = openTerminal();
  const rows = Array.from({ length: 1001 }, (_, index) => `B${index},100\n`);
  await scorebook('import', file('totals.csv', `bowler,total\n${rows.join('')}`));
  const { out, err } = await scorebook('list');
  expect([out.trimEnd().split('\n').length, err]).toEqual([51, expect.stringContaining('--limit')]);
  expect(new Set((await json('list')).map(({ game }: { game: string }) => game)).size).toBe(1001);
});

test('output waits for a slow reader, and all of it arrives', async () => {
  const { start, scorebook } = openTerminal();
  const args = ['replay', example('versus-match.jsonl'), '--play', '--json'];
  let [received, mostWaiting] = ['', 0];
  const stdout = new Writable({
    write(chunk, _, done) {
      received += chunk;
      mostWaiting = Math.max(mostWaiting, this.writableLength);
      setImmediate(done);
    },
  });
  await start(args, { stdout }).ended;
  expect(received).toBe((await scorebook(...args)).out);
  expect(mostWaiting).toBeLessThan(received.length / 10);
});

test('a full disk under the output is a failure, not a short backup', async () => {
  const { start, scorebook } = openTerminal();
  await scorebook('import', example('disputed-game.jsonl'));
  const stdout = new Writable({ write: (_, __, done) => done(new Error('no space left on device')) });
  const { code, err } = await start(['export', '--all'], { stdout }).ended;
  expect([code, err]).toEqual([1, 'Cannot write the output: no space left on device.\n']);
});

test('an import goes on to the end when its reader leaves', async () => {
  const { start, json } = openTerminal();
  const stdout = new Writable({ write: (_, __, done) => done(Object.assign(new Error(), { code: 'EPIPE' })) });
  expect(await start(['import', ...histories], { stdout }).ended).toMatchObject({ code: 0, err: '' });
  expect(await json('list')).toHaveLength(3);
});
