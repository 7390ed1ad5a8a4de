import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand } from '../../src/commands/parse.js';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { streamTypesWith } from '../../src/games/stream-types.js';
import { rounds } from '../effort.js';

const games = streamTypesWith();
const anyGame = { schemas: games.flatMap(({ schemas }) => schemas) };
const start = (...bowlers: unknown[]) => ({ type: 'StartBowling', bowlers });

test.each([
  [{ type: 'RollBall', pins: 11 }, 'RollBall: pins must be at most 10, not 11.'],
  [{ type: 'RollBall', pins: -1 }, 'RollBall: pins must be at least 0, not -1.'],
  [{ type: 'RollBall', pins: 2.5 }, 'RollBall: pins must be a whole number, not 2.5.'],
  [{ type: 'RollBall', pins: '7' }, 'RollBall: pins must be a number, not "7".'],
  [{ type: 'RollBall', pins: 7, lane: 4 }, 'RollBall: has no field "lane".'],
  [{ type: 'RecordFrame', balls: [3, { pins: 12 }] }, 'RecordFrame: balls[1].pins must be at most 10, not 12.'],
  [{ type: 'RecordFrame', balls: [3.5] }, 'RecordFrame: balls[0] must be a whole number, not 3.5.'],
  [{ type: 'MoveLeft' }, 'MoveLeft: player is missing.'],
  [{ type: 'Rotate', player: 'A', direction: 'up' }, 'Rotate: direction must be "cw" or "ccw", not "up".'],
  [
    { ...start('A'), playedOn: '2026-02-30' },
    'playedOn must be a day of the calendar, as YYYY-MM-DD, not "2026-02-30".',
  ],
  [start(), 'StartBowling: bowlers must list at least 1, not 0.'],
  [start(' '), 'StartBowling: bowlers[0] must not be empty.'],
  [start('A\u001b[2J'), 'StartBowling: bowlers[0] must not hold control characters.'],
  [start('\u202eA'), 'StartBowling: bowlers[0] must not hold control characters.'],
  [start('\ud83c'), 'StartBowling: bowlers[0] must not hold half of a character, as when an emoji is cut in two.'],
  [start('n'.repeat(65)), 'StartBowling: bowlers[0] must have at most 64 characters, not 65.'],
  [{ type: 'constructor' }, 'There is no command "constructor". There are StartBowling, '],
  [[], 'A command is a JSON object with a "type"'],
  [null, 'A command is a JSON object with a "type"'],
])('%j is refused: %s', (input, message) => {
  expect(() => parseCommand(anyGame, input)).toThrow(message);
});

test('names are trimmed and composed, and may be in any script', () => {
  expect(parseCommand(anyGame, start(' Zoe\u0308 ', '李', 'ليلى', '👩‍🚀'))).toEqual(start('Zoë', '李', 'ليلى', '👩‍🚀'));
});

test('any JSON gives a clear refusal, or a command that parses to itself', () => {
  const type = fc.constantFrom(...games.flatMap(({ roles }) => Object.keys(roles)));
  const field = fc.constantFrom(...games.flatMap(({ schemas }) => schemas.flatMap(({ shape }) => Object.keys(shape))));
  const fields = fc.dictionary(field, fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.nat(12), fc.string()), { maxKeys: 2 });
  const check = (input: object) => {
    let command;
    try {
      command = parseCommand(anyGame, input);
    } catch (error) {
      expect(error).toBeInstanceOf(ScorebookError);
      return;
    }
    expect(parseCommand(anyGame, command)).toEqual(command);
  };
  fc.assert(
    fc.property(type, fields, (type, fields) => check({ ...fields, type })),
    { numRuns: rounds(1000) },
  );
});
