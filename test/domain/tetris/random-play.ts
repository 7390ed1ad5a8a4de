import fc from 'fast-check';
import { plan } from '../../../src/bot/planner.js';
import { Table } from './table.js';

const names = ['A', 'B', '__proto__', 'D'];
const sometimes = arbitrary => fc.option(arbitrary, { nil: undefined, freq: 2 });
const defined = object => Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

// Small fields, so that short games have clears, garbage and top-outs.
const hostMatch = fc
  .record({
    players: fc.integer({ min: 1, max: names.length }),
    rules: fc.constantFrom('classic', 'guideline'),
    width: fc.constantFrom(4, 4, 5, 6, 10),
    height: sometimes(fc.constantFrom(8, 12, 20)),
    garbage: fc.boolean(),
    tickMs: sometimes(fc.constantFrom(50, 130, 60_000)),
    countdownMs: sometimes(fc.constantFrom(1, 300)),
    timeLimitMs: sometimes(fc.integer({ min: 1, max: 30_000 })),
    seed: sometimes(fc.oneof(fc.integer(), fc.constant('final'))),
  })
  .map(settings => ({ type: 'HostMatch', ...defined(settings) }));

const often = (weight, ...values) => ({ weight, arbitrary: fc.constantFrom(...values) });

const step = fc.record({
  waitMs: fc.oneof(often(5, 0), { weight: 4, arbitrary: fc.nat(300) }, { weight: 1, arbitrary: fc.nat(2000) }),
  seat: fc.nat(names.length - 1),
  action: fc.oneof(
    often(40, 'place'),
    often(50, 'MoveLeft', 'MoveRight', 'MoveDown', 'Rotate', 'ccw', 'Hold', 'HardDrop'),
    often(6, 'ResumeMatch', 'RequestStones'),
    often(2, 'PauseMatch', 'OpenDispute'),
    often(1, 'LeaveMatch', 'ResolveDispute'),
  ),
  lagMs: sometimes(fc.integer({ min: -50, max: 400 })),
});

/** A script for a match: the command that hosts it, who joins, and steps for `commandsOf`. */
export const randomPlay = fc
  .record({ host: hostMatch, steps: fc.array(step, { maxLength: 150, size: 'max' }) })
  .map(script => ({ ...script, names: names.slice(0, script.host.players) }));

/** The commands of one step, to be sent after `step.waitMs`. The rules may refuse some of them. */
export function commandsOf({ seat, action, lagMs }, view, time = view.time) {
  const player = view.players[seat % view.players.length].name;
  switch (action) {
    case 'place':
      return plan(view, player);
    case 'PauseMatch':
    case 'ResumeMatch':
      return [{ type: action }];
    case 'LeaveMatch':
    case 'RequestStones':
      return [{ type: action, player }];
    case 'OpenDispute':
      return [{ type: action, by: player, against: player, reason: 'Too low' }];
    case 'ResolveDispute':
      return [{ type: action, dispute: 1, outcome: 'rejected', by: 'Host', note: 'It is right' }];
    default: {
      const move = action === 'ccw' ? { type: 'Rotate', direction: 'ccw' } : { type: action };
      return [{ ...move, player, ...(lagMs !== undefined && { time: Math.max(0, time - lagMs) }) }];
    }
  }
}

/** Plays a script at a table, or at anything with its `wait`, `send`, `view` and `time`, passing over refusals. */
export function playOut({ host, names, steps }, { table = new Table(host, names), afterStep = _table => {} } = {}) {
  for (const step of steps) {
    table.wait(step.waitMs);
    for (const command of commandsOf(step, table.view, table.time)) {
      try {
        table.send(command);
      } catch (error) {
        if (!/^(tetris|dispute)\./.test(error.code)) throw error;
      }
    }
    afterStep(table);
  }
  return table;
}
