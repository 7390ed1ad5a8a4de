import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { example, jsonLines, openTerminal, patiently, spawnScorebook } from './terminal.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

test.each([
  [['--version'], { code: 0, out: `${version}\n`, err: '' }],
  [['--help'], { code: 0, out: expect.stringContaining('Examples:'), err: '' }],
  [[], { code: 2, out: '', err: expect.stringContaining('Usage:') }],
  [['audit', example('league-night.csv')], { code: 1, out: expect.stringContaining('1 with findings'), err: '' }],
  [['replay', 'missing.jsonl'], { code: 2, out: '', err: 'Cannot read missing.jsonl: there is no such file.\n' }],
])('the process answers %j with its exit code', async (args, result) => {
  expect(await spawnScorebook(openTerminal().data, ...args).ended).toEqual(result);
});

test("a watch sees another process's writes, and stops on SIGINT", async () => {
  const { data, scorebook, startBowling } = openTerminal();
  const game = await startBowling('Ann');
  const { child, seen, ended } = spawnScorebook(data, 'watch', game, '--json');
  const scores = () => jsonLines(seen.out).map(view => view.bowlers[0].score);
  await expect.poll(scores, patiently).toEqual([0]);
  await scorebook('bowl', 'roll', game, 'X');
  await scorebook('bowl', 'frame', game, '36');
  await expect.poll(scores, patiently).toEqual([0, 10, 16, 28]);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 0, err: '' });
});

test('a closed pipe ends the program quietly', async () => {
  const { child, ended } = spawnScorebook(openTerminal().data, 'replay', example('versus-match.jsonl'), '--play');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, err: '' });
});

test('output larger than a pipe is whole, even when the exit code is a failure', async () => {
  const { data, file } = openTerminal();
  const lines = readFileSync(example('versus-match.jsonl'), 'utf8').trimEnd().split('\n');
  const path = file('match.jsonl', [...lines, lines[1]].join('\n'));
  const { code, out } = await spawnScorebook(data, 'replay', path, '--play', '--json').ended;
  expect([code, jsonLines(out).length]).toEqual([1, lines.length]);
});
