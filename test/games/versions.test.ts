import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { auditHistory } from '../../src/audit/history.js';
import { CommandHandler } from '../../src/commands/handler.js';
import { refuse } from '../../src/domain/decider.js';
import { bowlingVersions } from '../../src/games/bowling.js';
import { auditFile } from '../../src/index.js';
import { advance, viewOf } from '../../src/projections/project.js';
import { openStore } from '../../src/store/open.js';
import { openBook } from '../books.js';
import { forge, parseHistory } from '../forge.js';
import { scratchFolder } from '../scratch.js';
import { darts, dartsRules, throwDarts } from './darts.js';

test('beside a later version of bowling, the golden games are decided, folded and audited by version 1', async () => {
  const [newest] = bowlingVersions;
  const first = newest.decider;
  const later = newest.rulesVersion + 1;
  const noStrikes = {
    ...first,
    decide: (state, command) => (command.pins === 10 ? refuse('no.strikes', 'No.') : first.decide(state, command)),
    scores: state => new Map([...first.scores(state)].map(([name, score]) => [name, 2 * score])),
  };
  const games = [{ ...newest, rulesVersion: later, decider: noStrikes }, ...bowlingVersions];
  const store = await openStore({ store: ':memory:', data: '' });
  onTestFinished(() => store.close());
  const handler = new CommandHandler(store, games);
  const send = (game: string, command: object) => handler.send(game, [command], { sender: 'local' });

  const lines = readFileSync('test/golden/format-1/bowling.jsonl', 'utf8').trimEnd().split('\n');
  const expected = JSON.parse(readFileSync('test/golden/format-1/expected.json', 'utf8')).views['bowling.jsonl'];
  for (const view of expected) {
    const own = lines.filter(line => JSON.parse(line).game === view.game);
    const audit = await auditHistory(games, { game: view.game, pages: [own] });
    expect(audit.findings).toEqual([]);
    expect(Object.values(audit.scores)).toEqual(view.bowlers.map(({ score }) => score));
    const snapshot = own.reduce((before, line) => advance(games, before, JSON.parse(line)), undefined);
    expect(viewOf(snapshot)).toMatchObject(view);
  }

  const { game: old } = JSON.parse(lines[0]);
  await store.append(old, 0, [lines[0]]);
  await expect(send(old, { type: 'RollBall', pins: 10 })).resolves.toMatchObject({ revision: 1 });
  const created = await handler.create([{ type: 'StartBowling', bowlers: ['A'] }], { sender: 'local' });
  expect(JSON.parse(created.lines[0]).data.rulesVersion).toBe(later);
  await expect(send(created.game, { type: 'RollBall', pins: 10 })).rejects.toMatchObject({ code: 'no.strikes' });
});

const doubling = {
  ...dartsRules,
  decide: (state, command) => dartsRules.decide(state, { ...command, points: 2 * command.points }),
};

test("a program's games keep their version when it adds another", async () => {
  const data = scratchFolder();
  const old = await throwDarts(await openBook({ data, games: [darts] }), 10);
  const games = [{ ...darts, rules: { 1: dartsRules, 2: doubling } }];
  const book = await openBook({ data, games });
  await book.send(old, { type: 'ThrowDart', points: 10 });
  const recent = await throwDarts(book, 10, 10);

  expect([(await book.view(old)).scores, (await book.view(recent)).scores]).toEqual([{ Ann: 20 }, { Ann: 40 }]);
  expect(parseHistory(await book.export(recent))[0].data.rulesVersion).toBe(2);
  expect([(await book.audit(old)).ok, (await book.audit(recent)).ok]).toEqual([true, true]);
  const relabelled = forge(await book.export(recent), events => (events[0].data.rulesVersion = 1));
  expect((await auditFile(relabelled, { games })).games[0].findings).toMatchObject([{ check: 'rules', revision: 1 }]);
});

test('a game whose version was taken out of the definition is not judged by another', async () => {
  const data = scratchFolder();
  const game = await throwDarts(await openBook({ data, games: [darts] }), 10);
  const book = await openBook({ data, games: [{ ...darts, rules: { 2: doubling } }] });
  await expect(book.audit(game)).rejects.toThrow(
    /uses version 1 of the rules.*Add that version to the definition of darts/,
  );
});
