import { expect, test } from 'vitest';
import { plan } from '../../src/bot/planner.js';
import { evolve } from '../../src/domain/tetris/evolve.js';
import { unhosted } from '../../src/domain/tetris/match.js';
import { auditOf, Recording } from '../domain/tetris/recording.js';
import { dataOf, Table, viewOf } from '../domain/tetris/table.js';

test.each([
  ['classic', 4],
  ['classic', 15],
  ['guideline', 4],
  ['guideline', 10],
])('under %s rules, %i wide, it clears 100 lines at 20 inputs a second', (rules, width) => {
  const table = new Table({ rules, width, seed: 1 });
  while (table.player().lines < 100 && table.view.status === 'playing') {
    for (const input of plan(table.view, 'A')) {
      table.wait(50);
      table.send(input);
    }
  }
  expect(table.player().lines).toBeGreaterThanOrEqual(100);
});

test('it holds a poor stone when the stored one clears lines', () => {
  const table = new Table({ rules: 'guideline' });
  table.arrange({ stack: Array(4).fill('.JJJJJJJJJ'), stone: 'O', at: [4, 19], hold: 'I' });
  expect(plan(table.view, 'A')).toEqual([{ type: 'Hold', player: 'A', stone: 1 }]);
});

test('it has no plan without a falling stone', () => {
  expect(plan(new Table({ players: 2 }).view, 'A')).toEqual([]);
  expect(plan(new Table().view, 'B')).toEqual([]);
});

test.each(['classic', 'guideline'])(
  'a seeded %s battle of eight replays identically and passes its audit',
  async rules => {
    const names = Array.from('ABCDEFGH');
    function battle() {
      const recording = new Recording({ rules, width: 10, garbage: true, seed: 'cup', timeLimitMs: 15_000 }, names);
      for (let round = 1; recording.view.status === 'playing'; round++) {
        // Each bot has a pace of its own, or all would play the same game.
        for (const name of names.filter((_, seat) => round % (seat + 2) > 0)) {
          for (const input of plan(recording.view, name)) recording.send(input);
        }
        recording.wait(250);
      }
      return recording;
    }

    const { lines, events, view } = battle();
    expect(battle().lines).toEqual(lines);
    expect(dataOf(events, 'GarbageRose').length).toBeGreaterThan(0);
    expect(viewOf(events.reduce(evolve, unhosted), view.revision)).toEqual(view);
    expect(await auditOf(lines)).toMatchObject({
      findings: [],
      scores: Object.fromEntries(view.players.map(({ name, score }) => [name, score])),
    });
  },
);
