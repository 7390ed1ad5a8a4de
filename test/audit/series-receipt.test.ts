import { expect, test } from 'vitest';
import { conclusionOf } from '../../src/audit/conclusion.js';
import { auditFile } from '../../src/index.js';
import { openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { forge } from '../forge.js';
import { finish } from '../series/playing.js';

async function night() {
  const book = await openBook();
  const games: string[] = [(await book.create({ type: 'StartBowling', bowlers: ['A'] })).game];
  for (const total of [100, 110, 120]) {
    await finish(book, games.at(-1)!, { A: total });
    if (games.length < 3) games.push((await book.next(games.at(-1)!)).game);
  }
  const [receipt, key] = [await book.seriesReceipt(games[1]!), await book.publicKey()];
  const histories = await Promise.all(games.map(game => book.export(game)));
  async function faults(texts: string[], options: object = { receipt, key }) {
    const report = await auditFile(Buffer.from(texts.join('')), options);
    return report.games.flatMap(({ game, findings }) => findings.map(({ check }) => [games.indexOf(game!), check]));
  }
  return { book, games, receipt, key, histories, faults };
}

const raised = (history: string) =>
  forge(history, events => (events[1].data.total = events[1].command.body.total = 200)).toString();

test('one receipt states every game of a series, and outlasts a correction and a further game', async () => {
  const { book, games, receipt, key } = await night();
  expect(receipt).toMatchObject({ kind: 'series', name: games[0], games: games.map(game => ({ game })) });
  expect(receipt.games.map(({ scores }) => scores?.A)).toEqual([100, 110, 120]);

  await book.send(games[0]!, { type: 'RecordTotal', bowler: 'A', total: 101, by: 'Desk', reason: 'Misread' });
  await book.next(games[2]!);
  const report = await book.audit(games[0]!, { receipt, key });
  expect([report.ok, ...report.games.map(({ checks }) => checks.receipt)]).toEqual([
    true,
    'passed',
    'passed',
    'passed',
  ]);
});

test('a game that was dropped, swapped or rewritten is named', async () => {
  const [{ histories, faults }, other] = [await night(), await night()];
  const [first = '', second = '', third = ''] = histories;
  expect(await faults(histories)).toEqual([]);
  expect(await faults([first, second])).toEqual([[2, 'receipt']]);
  expect(await faults([first, other.histories[1]!, third])).toEqual([[1, 'receipt']]);
  expect(await faults([first, second, raised(third)])).toEqual([[2, 'receipt']]);
});

test('in a file, a later game exposes the rewrite of an earlier one with no receipt at all', async () => {
  const { histories, faults } = await night();
  const [first = '', second = ''] = histories;
  expect(await faults([second, raised(first)], {})).toEqual([[1, 'integrity']]);
  expect(conclusionOf(await auditFile(Buffer.from(second)))).toMatchObject({
    verdict: 'passed',
    headline: 'This game checks out, but an earlier game of its series is not here',
  });
});

test('a game cannot be taken out of the receipt', async () => {
  const { histories, receipt, key, faults } = await night();
  const shortened = { ...receipt, games: receipt.games.slice(0, 2) };
  expect(await faults(histories.slice(0, 2), { receipt: shortened, key })).toEqual([[0, 'receipt']]);
});

test('the terminal writes a series as evidence, which checks out elsewhere', async () => {
  const { histories, games } = await night();
  const [here, there] = [openTerminal(), openTerminal()];
  await here.scorebook('import', here.file('night.jsonl', histories.join('')));
  const { out: evidence } = await here.scorebook('evidence', games[2]!, '--series');
  expect(evidence).toBe(histories.join('') + (await here.scorebook('receipt', games[0]!, '--series')).out);
  const { key } = await here.json('key');
  expect(await there.scorebook('audit', there.file('evidence.jsonl', evidence), '--key', key)).toMatchObject({
    code: 0,
    out: expect.stringContaining('3 games checked: 3 passed'),
  });
});

test('a forged version of a game cannot hide beside the true one, and an earlier export is no forgery', async () => {
  const { histories, faults } = await night();
  const [first = '', second = ''] = histories;
  const earlier = `${first.split('\n')[0]}\n`;
  expect(await faults([raised(first), second, first], {})).toEqual([[0, 'integrity']]);
  for (const other of [first, earlier]) {
    expect(await faults([first, second, other], {})).toEqual([]);
    expect(await faults([other, second, first], {})).toEqual([]);
  }
});
