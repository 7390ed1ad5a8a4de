import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { example, openTerminal, patiently } from './terminal.js';

const versus = ['replay', example('versus-match.jsonl'), '--at', '200'];
const screen = { columns: 80, rows: 24 };
const linesOf = (out: string) => stripVTControlCharacters(out).trimEnd().split('\n');
const widest = (out: string) => Math.max(...linesOf(out).map(line => stringWidth(line)));
const fieldsInRows = (out: string) => linesOf(out).flatMap(line => line.match(/┌/g)?.length ?? []);

test('a scoreboard fits 80 columns and keeps its borders straight, whatever the names', async () => {
  const { scorebook, startBowling } = openTerminal();
  const names = ['山田太郎'.repeat(16), '👩‍👩‍👧‍👦🎳 Zoë', 'W'.repeat(64), 'अनुराधा', '__proto__'];
  const game = await startBowling(...names, '--handicap', '__proto__=300', '--title', 'long title '.repeat(10));
  const { out } = await scorebook('bowl', 'roll', game, '(8)');
  const board = linesOf(out).filter(line => /^[┌│├└]/.test(line));
  expect(board.map(line => stringWidth(line))).toEqual(Array(3 + 3 * names.length).fill(80));
  expect(widest(out)).toBe(80);
});

test('a split is bracketed in whichever box it falls', async () => {
  const { out } = await openTerminal().scorebook('score', '-(8) F(7) X X X X X X X (8)/(7)');
  expect(out).toMatch(/│ -\(8\)│ F\(7\)│.*│\(8\)\/\(7\)│/);
});

test('fields stand side by side in letters, with hold and preview, above the sorted score list', async () => {
  const { out } = await openTerminal().scorebook(...versus);
  expect(out).toMatch(/┌ Mia ─+┐ 1396 +┌ Noor ─+┐ 1124\n│ \. \. \.tttttt /);
  expect(out).toMatch(/hold .* hold\n.* ZZZZ .* LL\n.* ZZZZ .* LLLLLL\n.* next .* next\n/);
  expect(out).toMatch(/│II \.TTLLLL \. \. \.OOOO│.*│GGGGGG \.GGGGGGGGGGGG│/);
  expect(out).toMatch(/1 +Mia +1396 +6 .*\n2 +Noor +1124 +5 /);
});

test('the score list is by rank, not by seat', async () => {
  const { scorebook, json } = openTerminal();
  const { game } = await json('send', 'new', '{"type":"HostMatch","players":2,"rules":"guideline"}');
  for (const player of ['Ann', 'Ben']) await json('send', game, JSON.stringify({ type: 'JoinMatch', player }));
  expect((await scorebook('send', game, '{"type":"HardDrop","player":"Ben"}')).out).toMatch(/1 +Ben .*\n2 +Ann /);
});

test.each([
  [200, [5]],
  [110, [3, 2]],
  [80, [2, 2, 1]],
  [40, [1, 1, 1, 1, 1]],
])('in %i columns, five fields wrap as %j', async (columns, rows) => {
  const { start, json } = openTerminal();
  const { game } = await json('send', 'new', '{"type":"HostMatch","players":5,"rules":"guideline"}');
  for (const player of ['A', '山田太郎'.repeat(9), '🎳', 'D', 'E']) {
    await json('send', game, JSON.stringify({ type: 'JoinMatch', player }));
  }
  const { out } = await start(['replay', game], { screen: { columns, rows: 24 } }).ended;
  expect(fieldsInRows(out)).toEqual(rows);
  expect(widest(out)).toBeLessThanOrEqual(columns);
});

test.each([[{}], [{ NO_COLOR: '1' }]])('two classic fields show their floors in 80 by 24, with %j', async env => {
  const { start, json } = openTerminal();
  const [{ game }] = (await json('import', example('classic-match.jsonl'))).games;
  const watching = start(['watch', game], { screen, env });
  await expect.poll(() => watching.seen.out, patiently).toMatch(/└─+┘.*└─+┘/);
  expect(linesOf(watching.seen.out).length).toBeLessThanOrEqual(24);
  expect(widest(watching.seen.out)).toBeLessThanOrEqual(80);
});

test.each([
  ['a terminal', { screen }, true],
  ['a pipe', {}, false],
  ['a terminal with NO_COLOR', { screen, env: { NO_COLOR: '1' } }, false],
  ['a dumb terminal', { screen, env: { TERM: 'dumb' } }, false],
  ['a terminal with FORCE_COLOR=0', { screen, env: { FORCE_COLOR: '0' } }, false],
  ['a pipe with FORCE_COLOR', { env: { FORCE_COLOR: '1' } }, true],
])('%s gets colour or else letters', async (_, setup, colour) => {
  const { out } = await openTerminal().start(versus, setup).ended;
  expect({ colour: out.includes('\x1b'), letters: out.includes('GGGG') }).toEqual({ colour, letters: !colour });
});
