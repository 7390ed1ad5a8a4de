import fc from 'fast-check';
import type { BowlingCommand, StartBowling } from '../../../src/domain/bowling/commands.js';
import { bowling } from '../../../src/domain/bowling/decider.js';
import { turnOf, type BowlingState } from '../../../src/domain/bowling/state.js';
import { isRefusal } from '../../../src/domain/decider.js';

/** A wish for the next command, which `commandFor` fits to the state of the game. */
const wish = fc.record({
  action: fc.noBias(fc.nat(99)),
  who: fc.nat(11),
  frame: fc.nat(9),
  pins: fc.array(fc.oneof(fc.nat(10), fc.constant(10)), { minLength: 3, maxLength: 3 }),
  leave: fc.subarray([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
});
type Wish = typeof wish extends fc.Arbitrary<infer Value> ? Value : never;

const start = fc.record(
  {
    type: fc.constant('StartBowling' as const),
    bowlers: fc.subarray(['Ann', { name: 'Bo', handicap: 25 }, 'Zoë', '__proto__'], { minLength: 1, maxLength: 3 }),
    scoring: fc.constantFrom('traditional' as const, 'current-frame' as const),
    noTap: fc.integer({ min: 7, max: 9 }),
    league: fc.constantFrom('Monday', 'Friday'),
  },
  { requiredKeys: ['type', 'bowlers'], noNullPrototype: true },
);

/**
 * A game in which every command is legal: balls by count and by leave, fouls, whole frames, balls out of turn,
 * corrections, undos and disputes. It may be finished or not. It records no totals, so it passes its audit.
 */
export const randomBowling: fc.Arbitrary<{ start: StartBowling; commands: BowlingCommand[] }> = fc
  .tuple(start, fc.array(wish, { maxLength: 120, size: 'max' }))
  .map(([start, wishes]) => {
    let state = bowling.initial;
    const accept = (command: BowlingCommand) => {
      const decision = bowling.decide(state, command);
      if (!isRefusal(decision)) state = decision.reduce(bowling.evolve, state);
      return !isRefusal(decision);
    };
    accept(start);
    const commands: BowlingCommand[] = [];
    for (const each of wishes) {
      const command = commandFor(state, each);
      if (accept(command)) commands.push(command);
    }
    return { start, commands };
  });

function commandFor(state: BowlingState, { action, who, frame, pins, leave }: Wish): BowlingCommand {
  const { name: bowler, frames } = state.lines[who % state.lines.length];
  const rack = turnOf(state)?.frame.rack;
  const [first, second, third] = pins;
  const balls = first === 10 ? [10] : [first, Math.min(second, 10 - first)];
  const official = { type: 'CorrectFrame', bowler, reason: 'miscounted', by: 'Ref' } as const;

  if (action < 50) return { type: 'RollBall', pins: Math.min(first, rack?.pins ?? 0) };
  if (action < 65) return { type: 'RollBall', standing: leave.filter(pin => rack?.standing?.includes(pin)) };
  if (action < 69) return { type: 'RollBall', pins: first, foul: true };
  if (action < 75) return { type: 'RollBall', pins: first, bowler };
  if (action < 85) return { type: 'RecordFrame', balls };
  if (action < 91) return { ...official, frame: (frame % (frames.length || 1)) + 1, balls };
  if (action < 93) return { ...official, frame: 10, balls: [10, second, third] };
  if (action < 97) return { ...official, frame: frames.length, balls: frames.at(-1)?.slice(0, -1) ?? [] };
  if (action < 99) return { type: 'OpenDispute', by: 'Ann', against: bowler, reason: 'that was a foul' };
  return {
    type: 'ResolveDispute',
    dispute: state.disputes.length,
    outcome: 'rejected',
    by: 'Ref',
    note: 'it was fair',
  };
}
