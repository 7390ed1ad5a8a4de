import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { forge } from '../forge.js';
import { example, openTerminal } from './terminal.js';

const disputed = example('disputed-game.jsonl');
const history = readFileSync(disputed, 'utf8');
const sheet = 'bowler,marks,total\nAnn,XXXXXXXXXXXX,300\nBen,9-9-9-9-9-9-9-9-9-9-,99\nCy,,120\n';

test.each(['disputed-game', 'classic-match', 'versus-match'])('the example %s passes, with no store', async name => {
  const { scorebook, data } = openTerminal();
  const { code, out } = await scorebook('audit', example(`${name}.jsonl`));
  expect(out).toMatch(/integrity {2}passed\nrules {6}passed\nscore {6}passed\n$/);
  expect([code, existsSync(data)]).toEqual([0, false]);
});

test("one game's audit shows the arithmetic, and explains a wrong claim", async () => {
  const { code, out } = await openTerminal().scorebook('audit', disputed, '--claim', 'Ann=193', '--claim', 'Ben=139');
  expect(code).toBe(1);
  expect(out).toContain('frame 5: strike 10 + 10 + 8 = 28');
  expect(out).toContain('score      FAILED');
  expect(out).toMatch(/claimed for Ann is 193, but the balls give 205\.\n {2}- .*correct/);
  expect(out).not.toContain('claimed for Ben');
});

test("a match's audit shows each award with its revision", async () => {
  const { out } = await openTerminal().scorebook('audit', example('versus-match.jsonl'));
  expect(out).toMatch(/121 +300 +694 +double 300 x level 1/);
});

test('for a sheet, only what is wrong is told, with skipped rows and a count', async () => {
  const { code, out } = await openTerminal().start(['audit', '-'], { stdin: sheet }).ended;
  expect(code).toBe(1);
  expect(out).not.toContain('Ann');
  expect(out).toMatch(/^Line 3\n {2}score: .* 99, but the balls give 90/);
  expect(out).toMatch(/Line 4 skipped: .*\n2 games checked: 1 passed, 1 with findings\. 1 row skipped\.\n$/);
});

test("with --json the report is the library's", async () => {
  const { json, file } = openTerminal();
  for (const path of [disputed, file('sheet.csv', sheet)])
    expect(await json('audit', path)).toEqual(await auditFile(path));
  await json('import', disputed);
  expect(await json('audit', '--all')).toEqual(await auditFile(disputed));
});

test('a file that turns unreadable after some games still gives valid JSON', async () => {
  const { scorebook, file } = openTerminal();
  const cut = history + readFileSync(example('classic-match.jsonl'), 'utf8').slice(0, 5000);
  const { code, out } = await scorebook('audit', file('backup.jsonl', cut), '--json');
  expect(JSON.parse(out)).toMatchObject({
    ok: false,
    games: [{ kind: 'bowling' }],
    error: { code: 'history.unreadable' },
  });
  expect(code).toBe(2);
});

test('a forged game is named among sound ones', async () => {
  const { scorebook, file } = openTerminal();
  const forged = forge(history, events => (events[2].data.pins = 11)).toString();
  const path = file('backup.jsonl', forged + readFileSync(example('classic-match.jsonl'), 'utf8'));
  const { code, out } = await scorebook('audit', path);
  expect(out).toMatch(
    /^Game \w+\n {2}rules: Ben's first ball in frame 1 .*\n {4}Revision 2 .*\n2 games checked: 1 passed, 1 with findings\.\n$/,
  );
  expect(code).toBe(1);
});

test('a receipt is one line of JSON, and exposes a cut tail on another machine', async () => {
  const [here, there] = [openTerminal(), openTerminal()];
  const [{ game }] = (await here.json('import', disputed)).games;
  const { out: receipt } = await here.scorebook('receipt', game);
  expect(receipt).toMatch(/^\{.*\}\n$/);
  expect((await here.scorebook('receipt', game, '--json')).out).toBe(receipt);
  const { key } = await here.json('key');

  const check = (path: string) =>
    there.start(['audit', path, '--receipt', '-', '--key', key], { stdin: receipt }).ended;
  expect((await check(disputed)).code).toBe(0);
  const cut = await check(there.file('cut.jsonl', history.replace(/.*\n$/, '')));
  expect(cut).toMatchObject({ code: 1, out: expect.stringContaining('receipt    FAILED') });
});
