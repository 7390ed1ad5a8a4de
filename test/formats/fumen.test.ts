import { decoder } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { plan } from '../../src/bot/planner.js';
import { evolve } from '../../src/domain/tetris/evolve.js';
import { unhosted } from '../../src/domain/tetris/match.js';
import { formatFumen } from '../../src/files/fumen.js';
import { dataOf, refusal, Table, viewOf } from '../domain/tetris/table.js';

const exported = (table, player?) =>
  formatFumen(
    table.events.map((event, revision) => ({ ...event, revision })),
    player,
  );

const gridOf = field =>
  field.str({ reduced: false, garbage: false }).replaceAll('_', '.').replaceAll('X', 'G').split('\n');

test.each(['classic', 'guideline'])('every decoded page of a %s battle equals the replayed field', rules => {
  const table = new Table({ rules, width: 10, garbage: true, seed: 3 }, ['A', 'B']);
  for (let round = 0; round < 30; round++) {
    for (const name of rules === 'classic' ? ['A', 'B'] : ['A', 'A', 'A', 'B'])
      for (const input of plan(table.view, name)) table.send(input);
    table.wait(300);
  }
  const { fumen, warnings } = exported(table, 'B');
  const pages = decoder.decode(fumen);
  expect(warnings).toEqual([]);
  expect(pages).toHaveLength(table.player('B').stones);
  expect(pages.some(page => gridOf(page.field).join().includes('G'))).toBe(true);

  const shown = match => viewOf(match).players[1].grid.slice(-23);
  let match = unhosted;
  for (const event of table.events) {
    const after = evolve(match, event);
    if (event.type === 'StoneLocked' && event.data.player === 'B') {
      const { field, operation } = pages.shift();
      expect(gridOf(field)).toEqual(shown(match));
      field.fill(operation);
      expect(gridOf(field)).toEqual(shown(after));
    }
    match = after;
  }
});

test('it stops with a warning at the first page that does not fit', () => {
  const table = new Table({ width: 10, height: 40, seed: 1 });
  while (!table.player().toppedOut) table.press('HardDrop');
  const tooHigh = table.events.findIndex(({ data }) => data.cells?.some(([, y]) => y >= 23));
  const fitting = dataOf(table.events.slice(0, tooHigh), 'StoneLocked').length;

  const { fumen, warnings } = exported(table);
  expect(decoder.decode(fumen)).toHaveLength(fitting);
  expect(warnings).toEqual([
    `The export stops before lock ${fitting + 1}, at revision ${tooHigh}: fumen holds only 23 rows.`,
  ]);
});

test('a game with no lock is one empty page', () => {
  const { fumen, warnings } = exported(new Table({ rules: 'guideline' }));
  expect(decoder.decode(fumen).map(page => page.field.str({ garbage: false }))).toEqual(['']);
  expect(warnings).toEqual(['A has locked no stone, so the field is empty.']);
});

test('another width is refused by name', () => {
  expect(() => exported(new Table())).toThrow('Fumen holds a field of width 10, but this match has width 15.');
});

test('with several players, one of them must be named', () => {
  const table = new Table({ rules: 'guideline' }, ['A', 'B']);
  expect(() => exported(table)).toThrow(refusal('fumen.player-needed'));
  expect(() => exported(table, 'C')).toThrow(refusal('fumen.unknown-player'));
});
