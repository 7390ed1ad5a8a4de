// What people do to games. An act is fitted to the game as it stands, and the rules may still refuse it.
import fc from 'fast-check';
import type { Scorebook } from '../../src/index.js';
import { battle } from '../series/playing.js';

const names = ['Ann', 'Ben', 'Zoë', '__proto__', 'Ann B', '山田'];
const leagues = ['Monday', 'Friday'];
const days = ['2026-01-05', '2026-01-12'];
const signed = { by: 'Kim', reason: 'As the sheet has it' };

/** Numbers from which an act makes its choices. */
export const dice = fc.array(fc.noBias(fc.nat(1023)), { minLength: 6, maxLength: 6 });
type Dice = number[];

export const pick = <Item>(items: readonly Item[], die: number) => items[die % items.length];

function startBowling([a, b, c, d, e, f]: Dice) {
  const second = {
    name: pick(names, a + 1 + (b % 5)),
    ...pick([{}, {}, {}, { absent: true }, { vacant: true }, { team: true }], c),
  };
  return {
    type: 'StartBowling',
    bowlers: f % 2 ? [pick(names, a)] : [pick(names, a), second],
    league: pick([undefined, ...leagues], d),
    playedOn: pick([undefined, ...days], e),
    noTap: pick([undefined, undefined, undefined, undefined, 9], f),
  };
}

/** The same dice always give the same balls: by count, by leave, and now and then a foul. */
async function roll(book: Scorebook, game: string, balls: number, dice: Dice) {
  let chance = dice.reduce((mixed, die) => (mixed * 1024 + die) % 2147483647, 1);
  for (let ball = 0; ball < balls; ball++) {
    const { rack } = await book.view(game);
    if (!rack) return;
    chance = (chance * 48271 + 1) % 2147483647;
    const leave = pick([[], [], [10], [7, 10], [2, 4, 5]], chance >> 8).filter(pin => rack.standing?.includes(pin));
    const byLeave = rack.standing && chance % 4 > 0;
    const call = byLeave ? { standing: leave } : { pins: (chance >> 8) % (rack.pins + 1) };
    await book.send(game, { type: 'RollBall', ...call, ...(chance % 13 === 0 && { foul: true }) });
  }
}

const frameOf = (die: number) =>
  pick([[10], [{ standing: [7] }, 1], [{ standing: [7, 10] }, 1], [0, 10], [10, 9, 1]], die);

/** Each gives a command for one line of a game of bowling. */
const amendments = {
  correct: ({ name, frames }, [a, b]) => ({
    type: 'CorrectFrame',
    bowler: name,
    frame: 1 + (a % (frames.length || 1)),
    balls: frameOf(b),
  }),
  undo: ({ name, frames }) => ({
    type: 'CorrectFrame',
    bowler: name,
    frame: frames.length || 1,
    balls:
      frames
        .at(-1)
        ?.boxes.slice(0, -1)
        .map(({ ball }) => ball) ?? [],
  }),
  rename: ({ name }, [a, b]) => ({
    type: 'AmendGame',
    bowler: name,
    name: pick(names, a),
    ...(b % 4 === 0 && { thisGameOnly: true }),
  }),
  move: (_, [a, b]) => ({ type: 'AmendGame', league: pick([null, ...leagues], a), playedOn: pick([null, ...days], b) }),
  replace: ({ name }, [a]) => ({ type: 'ReplaceBowler', bowler: name, name: pick(names, a) }),
  withdraw: ({ name }, [a]) => ({ type: 'WithdrawBowler', bowler: name, total: a % 200 }),
  admit: (_, [a]) => ({ type: 'AdmitBowler', bowler: pick(names, a) }),
  total: ({ name }, [a]) => ({ type: 'RecordTotal', bowler: name, total: a % 301 }),
  dispute: ({ name }) => ({ type: 'OpenDispute', against: name }),
  reinstate: () => ({ type: 'ReinstateGame' }),
};

/** `games` are the ids so far, the newest last, and `hidden` is the story's own note of what it hid. */
export interface Shelf {
  games: string[];
  hidden: Set<string>;
}

type Act = (book: Scorebook, shelf: Shelf, dice: Dice) => Promise<unknown>;

const recent = ({ games }: Shelf, die: number) => pick(games.slice(-4), die);

function amend(commandFor): Act {
  return async (book, shelf, [which, who, ...dice]) => {
    const game = recent(shelf, which);
    const { bowlers } = await book.view(game);
    if (bowlers) await book.send(game, { ...commandFor(pick(bowlers, who), dice), ...signed });
  };
}

export const acts: Record<string, Act> = {
  ...Object.fromEntries(Object.entries(amendments).map(([name, commandFor]) => [name, amend(commandFor)])),
  async start(book, shelf, dice) {
    shelf.games.push((await book.create(startBowling(dice))).game);
    await roll(book, shelf.games.at(-1), pick([3, 19, 42, 42], dice[1] >> 4), dice);
  },
  roll: (book, shelf, dice) => roll(book, recent(shelf, dice[0]), pick([1, 2, 5, 42], dice[1]), dice),
  async next(book, shelf, dice) {
    const { game } = await book.next(recent(shelf, dice[0]));
    if (!shelf.games.includes(game)) shelf.games.push(game);
    await roll(book, game, 42, dice);
  },
  async match(book, shelf, [a, b, c]) {
    const { game } = await book.create(battle);
    shelf.games.push(game);
    const players = [pick(names, a), pick(names, a + 1)];
    for (const player of players) await book.send(game, { type: 'JoinMatch', player });
    if (b % 4) await book.send(game, { type: 'LeaveMatch', player: pick(players, c) });
  },
  async award(book, shelf, [which, who]) {
    const { game, players = [] } = await book.view(recent(shelf, which));
    if (players.length > 1) await book.send(game, { type: 'AwardMatch', player: pick(players, who).name, ...signed });
  },
  void: (book, shelf, [which]) => book.send(recent(shelf, which), { type: 'AbandonGame', reason: 'Wrong lane' }),
  async hide(book, shelf, [which]) {
    await book.hide(recent(shelf, which), { reason: 'Asked for' });
    shelf.hidden.add(recent(shelf, which));
  },
  async unhide(book, { hidden }, [which]) {
    if (hidden.size === 0) return;
    const game = pick([...hidden], which);
    await book.unhide(game);
    hidden.delete(game);
  },
};
