import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRefusal } from '../../src/domain/decider.js';
import type { ClockCommand, Input, TetrisCommand } from '../../src/domain/tetris/commands.js';
import { tetris, tetrisPace } from '../../src/domain/tetris/decider.js';
import { evolve } from '../../src/domain/tetris/evolve.js';
import type { Match } from '../../src/domain/tetris/match.js';
import type { RulesName } from '../../src/domain/tetris/rule-set.js';
import { controls, moves } from '../../src/web/tetris/bindings.js';
import { Pilot } from '../../src/web/tetris/pilot.js';
import { rounds } from '../effort.js';

const stepMs = 10;

/** A pilot and the real rules at either end of a line, on a clock that the test turns. */
function fly(rules: RulesName, roundTripMs: number) {
  const way = roundTripMs / 2;
  const line = { now: 0, server: tetris.initial, confirmed: tetris.initial, pending: [] as Input[] };
  const travelling = new Map<number, (() => void)[]>();
  const deliver = (arrive: () => void) =>
    travelling.set(line.now + way, [...(travelling.get(line.now + way) ?? []), arrive]);

  function decide(command: TetrisCommand | ClockCommand) {
    const events = tetris.decide(line.server, command, { time: line.now, draw: () => 0 });
    if (!isRefusal(events)) line.server = events.reduce(evolve, line.server);
    const followUp = tetrisPace.followUp(line.server);
    if (followUp) decide(followUp);
  }
  function answer(command: Input | ClockCommand) {
    decide(command);
    const { server } = line;
    deliver(() => Object.assign(line, { confirmed: server, pending: line.pending.filter(input => input !== command) }));
  }
  decide({ type: 'HostMatch', players: 1, rules, tickMs: 50, seed: 3 });
  decide({ type: 'JoinMatch', player: 'A' });
  line.confirmed = line.server;

  const seat = {
    player: 'A',
    roundTripMs,
    time: () => line.now,
    get pending() {
      return line.pending;
    },
    async send(input: Input) {
      line.pending.push(input);
      deliver(() => answer(input));
      return { revision: 0 };
    },
  };
  const pilot = new Pilot(seat, error => expect.unreachable(String(error)));
  /** Moves the clock on, and returns what the pilot foresaw just before the server's news came in. */
  function step() {
    line.now += stepMs;
    const foreseen = pilot.foresee(line.confirmed);
    answer({ type: 'Tick' });
    for (const arrive of travelling.get(line.now) ?? []) arrive();
    return foreseen;
  }
  return { line, pilot, step };
}

function drawn({ players: [player] }: Match) {
  const { stone, x, y, rotation } = player?.falling ?? {};
  return { stone, x, y, rotation, rows: player?.field.rows, score: player?.score };
}

test.for([
  ['guideline', 100],
  ['guideline', 300],
  ['classic', 100],
] as const)(
  'under fast %s gravity at %i ms, no answer from the server moves what was shown',
  ([rules, roundTripMs]) => {
    const presses = fc.array(fc.tuple(fc.constantFrom(...controls), fc.integer({ min: 8, max: 30 })), {
      maxLength: 12,
      minLength: 6,
    });
    fc.assert(
      fc.property(presses, script => {
        const { line, pilot, step } = fly(rules, roundTripMs);
        for (const [control, steps] of script) {
          pilot.steer(line.confirmed, moves[control]);
          for (let left = steps; left > 0; left--) {
            const foreseen = drawn(step());
            // With no stone, the pilot is waiting for a deal that it cannot know.
            if (foreseen.stone) expect(drawn(pilot.foresee(line.confirmed))).toEqual(foreseen);
          }
        }
      }),
      { numRuns: rounds(40) },
    );
  },
);

test('a move against a wall is not sent, and one after a hard drop names the next stone', () => {
  const { line, pilot } = fly('guideline', 100);
  const sent = Array.from({ length: 6 }, () => pilot.steer(line.confirmed, moves.left));
  expect(sent.at(-1)).toBe(false);
  expect(line.pending).toHaveLength(sent.filter(Boolean).length);

  pilot.steer(line.confirmed, moves.drop);
  pilot.steer(line.confirmed, moves.right);
  expect(line.pending.slice(-2).map(({ stone }) => stone)).toEqual([1, 2]);
});

test('the predicted clock waits out a small correction, and follows a large one', () => {
  const { line, pilot } = fly('guideline', 100);
  const times = [1000, 960, 1010, 400].map(now => ((line.now = now), pilot.foresee(line.confirmed).time));
  expect(times).toEqual([1000, 1000, 1010, 400]);
});
