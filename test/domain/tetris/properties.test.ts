import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evolve } from '../../../src/domain/tetris/evolve.js';
import { unhosted } from '../../../src/domain/tetris/match.js';
import { tetrisProjections } from '../../../src/projections/tetris/projection.js';
import { rounds } from '../../effort.js';
import { playOut, randomPlay } from './random-play.js';
import { dataOf, Table, viewOf } from './table.js';

const forRandomPlay = (check, runs = 15) => fc.assert(fc.property(randomPlay, check), { numRuns: rounds(runs) });
const sum = numbers => numbers.reduce((total, each) => total + each, 0);

function freeze(value) {
  if (value && typeof value === 'object' && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

test('a Tick causes an event at its deadline or later, and none before', () => {
  const afterStep = table => {
    const tickAt = time => table.decide({ type: 'Tick' }, time).length;
    const { due, time } = table;
    if (due === undefined) return expect(tickAt(time + 60_000)).toBe(0);
    expect(due).toBeGreaterThan(time);
    expect([tickAt(time), tickAt(due - 1)]).toEqual([0, 0]);
    expect(Math.min(tickAt(due), tickAt(due + 2000))).toBeGreaterThan(0);
  };
  forRandomPlay(script => void playOut(script, { afterStep }));
});

test('a match comes out the same when the clock never ticks until the end', () => {
  const deeds = table => table.events.filter(event => event.type !== 'StonesDealt');
  forRandomPlay(({ host, names, steps }) => {
    const [punctual, untimed] = [1, 2].map(() => new Table({ ...host, seed: 1 }, names));
    playOut({ steps: steps.filter(step => !step.action.endsWith('Dispute')) }, { table: punctual });

    const sent = punctual.sent.slice(untimed.sent.length).filter(({ command }) => command.type !== 'Tick');
    for (const { command, time } of [...sent, { command: { type: 'Tick' }, time: punctual.time }]) {
      untimed.time = time;
      if (Array.isArray(untimed.decide(command))) untimed.send(command);
    }
    expect(deeds(untimed)).toEqual(deeds(punctual));
  });
});

test('every revision has a sound view and a sentence, and no state is changed in place', () => {
  forRandomPlay(script => {
    let match = unhosted;
    for (const event of playOut(script).events) {
      expect(tetrisProjections[0].eventTypes).toContain(event.type);
      expect(tetrisProjections[0].describe(event, match)).not.toMatch(/undefined|null|NaN|^$/);
      match = evolve(freeze(match), freeze(event));

      const { width, height, players } = viewOf(match);
      const isSound = ({ grid, stonesPerSecond, attackPerMinute }) =>
        grid.length === height &&
        grid.every(row => row.length === width) &&
        Number.isFinite(stonesPerSecond + attackPerMinute);
      expect(players.every(isSound)).toBe(true);
    }
  }, 15);
});

test('between commands, everyone in play has a stone clear of the stack, and every preview', () => {
  const afterStep = ({ view }) => {
    if (view.status !== 'playing' || view.startsInMs > 0) return;
    for (const { grid, falling, next } of view.players.filter(player => !player.out)) {
      expect(falling.cells.map(([x, y]) => grid[view.height - 1 - y]?.[x]).join('')).toBe('....');
      expect(next).toHaveLength(view.previews);
      expect(grid.filter(row => !row.includes('.'))).toEqual([]);
    }
  };
  forRandomPlay(script => void playOut(script, { afterStep }));
});

test('events and states are plain JSON, with whole numbers only', () => {
  const whole = (_, value) => (typeof value === 'number' ? Math.trunc(value) + 0 : value);
  forRandomPlay(script => {
    const { events, match } = playOut(script);
    expect(JSON.parse(JSON.stringify({ events, match }), whole)).toStrictEqual({ events, match });
  });
});

test('all play one sequence, no block comes from nowhere, and garbage sent is garbage received', () => {
  forRandomPlay(script => {
    const { events, view } = playOut(script);
    const sequence = dataOf(events, 'StonesDealt').flatMap(({ stones }) => stones);
    for (const { name, grid, out, lines, stones, waitingGarbage } of view.players) {
      const own = type => dataOf(events, type).filter(({ player }) => player === name);
      const taken = own('StoneSpawned').filter(({ from }) => from === 'queue');
      expect(taken.map(({ stone }) => stone)).toEqual(sequence.slice(0, taken.length));
      if (out) continue;

      const risen = sum(own('GarbageRose').map(({ holes }) => holes.length));
      expect(grid.join('').replaceAll('.', '')).toHaveLength(
        4 * stones + (view.width - 1) * risen - view.width * lines,
      );

      const received = risen + waitingGarbage + sum(own('GarbageCancelled').map(({ rows }) => rows));
      const aimed = dataOf(events, 'GarbageSent').filter(({ to }) => to === name);
      const othersLines = view.garbage ? sum(view.players.map(player => player.lines)) - lines : 0;
      expect(received).toBe(view.rules === 'classic' ? othersLines : sum(aimed.map(({ rows }) => rows)));
    }
  });
});
