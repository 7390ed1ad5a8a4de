import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decideDispute, evolveDisputes } from '../../src/domain/disputes.js';
import { emptyList, entriesOf, entryAt, withEntry } from '../../src/domain/persistent-list.js';

const complaint = { by: 'A', against: 'B', reason: 'That was a foul' };
const open = { type: 'OpenDispute', ...complaint };
const resolve = dispute => ({ type: 'ResolveDispute', dispute, outcome: 'upheld', by: 'Desk', note: 'Seen' });
const after = (...commands) =>
  commands.reduce(
    (state, command) => decideDispute(state, command, ['A', 'B']).reduce(evolveDisputes, state),
    emptyList,
  );

test('a ruling settles only the dispute that it names', () => {
  expect(entriesOf(after(open, open, resolve(2)))).toEqual([
    { ...complaint, dispute: 1, status: 'open' },
    { ...complaint, dispute: 2, status: 'upheld', resolvedBy: 'Desk', note: 'Seen' },
  ]);
});

test.each([
  [resolve(1), 'dispute.resolved', 'Dispute 1 was already upheld.'],
  [resolve(2), 'dispute.unknown', 'There is no dispute 2: this game has had 1.'],
  [{ ...open, against: 'C' }, 'dispute.unknown-name', 'C is not in this game. It has A, B.'],
])('after one dispute is settled, %j is refused', (command, code, message) => {
  expect(decideDispute(after(open, resolve(1)), command, ['A', 'B'])).toEqual({ code, message });
});

test('a persistent list holds what an array would, and leaves its earlier states as they were', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(60), { size: 'large' }), places => {
      const states = [{ list: emptyList, array: [] }];
      for (const [entry, place] of places.entries()) {
        const { list, array } = states.at(-1);
        const index = Math.min(place, array.length);
        states.push({ list: withEntry(list, index + 1, entry), array: array.toSpliced(index, 1, entry) });
      }
      expect(states.map(({ list }) => entriesOf(list))).toEqual(states.map(({ array }) => array));
      const { list } = states.at(-1);
      expect([0, -1, 1.5, list.length + 1].flatMap(number => entryAt(list, number) ?? [])).toEqual([]);
    }),
    { numRuns: 30 },
  );
});
