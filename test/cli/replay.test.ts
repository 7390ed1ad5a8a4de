import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forge, parseHistory } from '../forge.js';
import { example, jsonLines, openTerminal, patiently } from './terminal.js';

const disputed = example('disputed-game.jsonl');
const history = readFileSync(disputed, 'utf8');
const screen = { columns: 80, rows: 24 };
const revisions = (out: string) => jsonLines(out).map(({ revision }) => revision);
const [enter, restore] = ['\x1b[?1049h', '\x1b[?25h\x1b[?1049l'];

test('a file replays as the stored game does, at the end and at a revision', async () => {
  const { json } = openTerminal();
  const [{ game }] = (await json('import', disputed)).games;
  expect(await json('replay', disputed)).toEqual(await json('replay', game));
  expect(await json('replay', disputed, '--at', '1')).toEqual(await json('replay', game, '--at', '1'));
  expect(await json('replay', game, '--at', '0')).toMatchObject({ revision: 0, status: 'playing' });
});

test('--play with --json prints every view, one a line', async () => {
  const { out } = await openTerminal().scorebook('replay', disputed, '--play', '--json');
  expect(revisions(out)).toEqual(parseHistory(history).map(({ revision }) => revision));
});

test('the log tells each event in a sentence', async () => {
  const { scorebook } = openTerminal();
  const lines = (await scorebook('log', disputed)).out.trimEnd().split('\n');
  expect(lines).toHaveLength(41);
  expect(lines[1]).toMatch(/^ {3}1 {2}2026-12-17 19:\d\d:\d\d {2}Ann bowls a strike in frame 1\.$/);
  const told = jsonLines((await scorebook('log', disputed, '--json')).out);
  expect(told).toEqual(parseHistory(history).map(event => ({ ...event, sentence: expect.any(String) })));
});

test.each([
  ['integrity', history.replace(/(.*"revision":5,.*)\n/, '')],
  ['rules', forge(history, events => (events[5].data.pins = 11))],
])('a history that fails %s is shown only as far as it is sound', async (check, content) => {
  const { scorebook, file } = openTerminal();
  const path = file('game.jsonl', content);
  const err = expect.stringContaining(`only up to revision 4, because it fails the ${check} check`);
  for (const [call, shown] of [
    ['replay', [4]],
    ['replay --at 30', [4]],
    ['replay --play', [0, 1, 2, 3, 4]],
    ['log', [0, 1, 2, 3, 4]],
  ] as const) {
    const result = await scorebook(...call.split(' '), path, '--json');
    expect({ ...result, out: revisions(result.out) }).toEqual({ code: 1, out: shown, err });
  }
});

test('a history whose first event is false shows nothing', async () => {
  const result = await openTerminal().start(['replay', '-'], { stdin: history.replace('Lane 7', 'Lane 8') }).ended;
  expect(result).toEqual({ code: 1, out: '', err: expect.stringContaining('cannot be trusted at all') });
});

test('a file of several games names them, and --game chooses one', async () => {
  const { scorebook, json, file } = openTerminal();
  const backup = file('backup.jsonl', history + readFileSync(example('classic-match.jsonl'), 'utf8'));
  const { game } = await json('replay', example('classic-match.jsonl'));
  expect(await scorebook('replay', backup)).toMatchObject({ code: 2, err: expect.stringContaining(game) });
  expect(await json('replay', backup, '--game', game.slice(0, 4))).toMatchObject({ game });
});

test('a score sheet is sent to audit or import', async () => {
  const result = await openTerminal().scorebook('log', example('league-night.csv'));
  expect(result).toMatchObject({ code: 2, err: expect.stringMatching(/not a history.*"audit".*"import"/) });
});

test('on a terminal --play draws in place, and leaves the last view behind', async () => {
  const { start } = openTerminal();
  const { code, out } = await start(['replay', disputed, '--play', '--speed', '100'], { screen }).ended;
  expect(out.slice(out.indexOf(restore))).toContain('revision 40');
  expect([code, out.startsWith(enter)]).toEqual([0, true]);
});

test('Ctrl-C stops --play and restores the terminal', async () => {
  const playing = openTerminal().start(['replay', disputed, '--play', '--speed', '0.1'], { screen });
  await expect.poll(() => playing.seen.out, patiently).toContain('revision 0');
  const { out } = await playing.interrupt();
  expect(out).toContain(restore);
  expect(out).not.toContain('revision 40');
});

test('watch redraws in place on a terminal, and restores it on Ctrl-C', async () => {
  const { start, scorebook, startBowling } = openTerminal();
  const game = await startBowling('Ann');
  const watching = start(['watch', game], { screen });
  await expect.poll(() => watching.seen.out, patiently).toContain('revision 0');
  await scorebook('bowl', 'roll', game, 'X');
  await expect.poll(() => watching.seen.out, patiently).toContain('revision 1');
  const { code, out } = await watching.interrupt();
  expect([code, out.split(enter).length - 1, out.split('\x1b[H').length - 1]).toEqual([0, 1, 2]);
  expect(out.slice(out.indexOf(restore))).toContain('revision 1');
});
