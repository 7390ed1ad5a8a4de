import { openScorebook, type Command, type Opener } from 'scorebook';
import { expect, onTestFinished, test } from 'vitest';
import { spares } from './spares.js';

type Step = Command<'bowling'>;
const signed = { by: 'Kim', reason: 'As the sheet has it' };

const leave = (...standing: number[]): Step => ({ type: 'RollBall', standing });
const fell = (pins: number): Step => ({ type: 'RollBall', pins });
const foul = (pins: number): Step => ({ type: 'RollBall', pins, foul: true });
const clear = leave();
const nineStrikes = Array.from({ length: 9 }, () => clear);
const replace = (bowler: string, name: string): Step => ({ type: 'ReplaceBowler', bowler, name, ...signed });
const rename = (bowler: string, name: string): Step => ({ type: 'AmendGame', bowler, name, ...signed });
const correct = (bowler: string, frame: number, ...leaves: number[][]): Step => ({
  type: 'CorrectFrame',
  bowler,
  frame,
  balls: leaves.map(standing => ({ standing })),
  ...signed,
});

async function openClub() {
  const book = await openScorebook({ store: ':memory:', projections: [spares] });
  onTestFinished(() => book.close());
  async function play(steps: Step[], settings: Partial<Opener<'bowling'>> = {}) {
    const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'], ...settings });
    for (const step of steps) await book.send(game, step);
    return game;
  }
  /** The table, a line for each bowler and leave. */
  const table = async () =>
    (await book.projection('spares')).flatMap(({ key, value }) =>
      value.map(({ leave, made, chances }) => `${key} ${leave}: ${made} of ${chances}`),
    );
  return { book, play, table };
}

const games: [string, Step[], string[], Partial<Opener<'bowling'>>?][] = [
  ['a spare and a miss', [leave(10), clear, leave(10), fell(0)], ['Ann 10: 1 of 2']],
  ['a strike, and a leave that is not yet shot at', [clear, leave(7)], []],
  ['counts without pin numbers', [fell(9), fell(1), fell(7), fell(2)], ['Ann 1 pin: 1 of 1', 'Ann 3 pins: 0 of 1']],
  ['a split without pin numbers', [{ type: 'RollBall', pins: 8, split: true }, fell(2)], ['Ann 2 pins, split: 1 of 1']],
  ['a foul or a gutter ball first', [foul(7), fell(10), fell(0), fell(9)], ['Ann full rack: 1 of 2']],
  ['a foul at the spare', [leave(10), foul(1)], ['Ann 10: 0 of 1']],
  ['a no-tap strike', [leave(10), leave(6, 10), leave(10)], ['Ann 6-10: 0 of 1'], { noTap: 9 }],
  ['a spare after a strike in the tenth', [...nineStrikes, clear, leave(5), clear], ['Ann 5: 1 of 1']],
  ['a leave on the fill ball', [...nineStrikes, leave(5), clear, leave(7)], ['Ann 5: 1 of 1']],
  ['a leave after two strikes in the tenth', [...nineStrikes, clear, clear, leave(7)], []],
  ['a correction', [leave(10), fell(0), correct('Ann', 1, [7], [])], ['Ann 7: 1 of 1']],
  ['an undo', [leave(10), clear, correct('Ann', 1, [10])], []],
  ['a mended name', [leave(10), clear, rename('Ann', 'Anne')], ['Anne 10: 1 of 1']],
  ['a void', [leave(10), clear, { type: 'AbandonGame', reason: 'Wrong lane' }], []],
  ['only a total', [{ type: 'RecordTotal', bowler: 'Ann', total: 180 }], []],
  ['a Baker line', [leave(10), clear], [], { bowlers: [{ name: 'Owls', team: true }] }],
  [
    'absent and vacant lines',
    [{ type: 'RecordTotal', bowler: 'Ben', total: 140 }, leave(10), clear],
    ['Ann 10: 1 of 1'],
    { bowlers: [{ name: 'Ben', absent: true }, { name: 'Vacant', vacant: true }, 'Ann'] },
  ],
  [
    'a bowler who leaves',
    [leave(10), clear, { type: 'WithdrawBowler', bowler: 'Ann', total: 150, ...signed }],
    ['Ann 10: 1 of 1'],
  ],
  ['a substitute for the whole line', [replace('Ann', 'Sam'), leave(10), clear], ['Sam 10: 1 of 1']],
  [
    'a substitute between frames',
    [leave(10), clear, replace('Ann', 'Sam'), leave(7), fell(0)],
    ['Ann 10: 1 of 1', 'Sam 7: 0 of 1'],
  ],
  ['a substitute between two balls', [leave(10), replace('Ann', 'Sam'), clear], ['Sam 10: 1 of 1']],
  ['a substitute within the tenth', [...nineStrikes, clear, replace('Ann', 'Sam'), leave(5), clear], ['Sam 5: 1 of 1']],
  [
    'a substitute for the fill ball',
    [...nineStrikes, leave(5), clear, replace('Ann', 'Sam'), clear],
    ['Ann 5: 1 of 1'],
  ],
  [
    'a strike corrected after a substitute came',
    [clear, replace('Ann', 'Sam'), correct('Sam', 1, [10], [])],
    ['Ann 10: 1 of 1'],
  ],
  [
    'a ball taken back, and rolled by a substitute',
    [leave(10), fell(0), replace('Ann', 'Sam'), correct('Sam', 1, [10]), clear],
    ['Sam 10: 1 of 1'],
  ],
  [
    "a substitute's mended name",
    [leave(10), clear, replace('Ann', 'Sam'), leave(7), clear, rename('Sam', 'Samir')],
    ['Ann 10: 1 of 1', 'Samir 7: 1 of 1'],
  ],
];

test.each(games)('a game with %s', async (...[, steps, expected, settings]) => {
  const { play, table } = await openClub();
  await play(steps, settings);
  expect(await table()).toEqual(expected);
});

test('games add up, the most frequent leave first, and a hidden one is taken out', async () => {
  const { book, play, table } = await openClub();
  await play([leave(7, 10), fell(1), leave(10), clear]);
  const second = await play([leave(7, 10), clear]);
  expect(await book.projection('spares')).toEqual([
    {
      key: 'Ann',
      value: [
        { leave: '7-10', split: true, chances: 2, made: 1 },
        { leave: '10', split: false, chances: 1, made: 1 },
      ],
    },
  ]);
  await book.hide(second, { reason: 'A test of the lane' });
  expect(await table()).toEqual(['Ann 10: 1 of 1', 'Ann 7-10: 0 of 1']);
});
