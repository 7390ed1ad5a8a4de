// What people may do to games and a league. Each act chooses its subject by three numbers, so that a story can shrink.
import type { Scorebook } from '../../src/index.js';
import { linesOf, signed } from '../league/secretary.js';
import { battle } from '../series/playing.js';

export interface Club {
  readonly book: Scorebook;
  readonly games: Record<'bowling' | 'tetris' | 'darts', string[]>;
}

type Act = (club: Club, a: number, b: number, c: number) => Promise<unknown>;

/** An act that has no subject yet is given an id that does not exist, and so is refused like any other. */
const one = <Item>(items: readonly Item[], number: number) => items[number % items.length] ?? ('none' as Item);
/** Half of the time it is the newest, which is likelier to be in play. */
const recent = (games: readonly string[], number: number) => one(games, number < 50 ? number : games.length - 1);
const names = ['Ann', 'Di', 'Anne', 'Cy'];
const teamOf = (number: number) => one(['Owls', 'Larks'], number);
const weekOf = (number: number) => 1 + (number % 3);

/** Sends a command about one of a game's bowlers. */
const toLine =
  (commandFor: (bowler: string, number: number) => object): Act =>
  async ({ book, games }, a, b, c) => {
    const { game, bowlers } = await book.view(recent(games.bowling, a));
    return book.send(game, commandFor(one(bowlers, b).name, c));
  };

const toLeague =
  (commandFor: (a: number, b: number) => object): Act =>
  ({ book }, a, b) =>
    book.leagues.send('L', { ...commandFor(a, b), ...signed });

const anyGame = ({ games }: Club, number: number) =>
  recent(one([games.bowling, games.tetris, games.bowling, games.darts, games.bowling], number), number);

async function bowlOn({ book }: Club, game: string, balls: number, pins: number) {
  for (let ball = 0; ball < balls; ball++) {
    const { rack } = await book.view(game);
    if (!rack) return;
    await book.send(game, { type: 'RollBall', pins: Math.min(rack.pins, 3 + ((pins + ball * ball) % 12)) });
  }
}

export const acts = {
  async start(club, a, b, c) {
    const bowlers = [
      { name: one(['Ann', 'Anne'], a >> 2), teamName: 'Owls' },
      { name: 'Di', teamName: 'Larks' },
    ];
    const league = b % 3 > 0 ? { league: 'L', week: weekOf(a) } : {};
    const { game } = await club.book.create({ type: 'StartBowling', bowlers, ...league });
    club.games.bowling.push(game);
    await bowlOn(club, game, one([0, 7, 42, 42], c), c);
  },
  bowl: (club, a, b, c) => bowlOn(club, recent(club.games.bowling, a), one([1, 42], b), c),
  total: toLine((bowler, number) => ({ type: 'RecordTotal', bowler, total: 100 + number, ...signed })),
  correct: toLine((bowler, c) => ({ type: 'CorrectFrame', bowler, frame: weekOf(c), balls: [c % 5, 2], ...signed })),
  rename: toLine((bowler, number) => ({ type: 'AmendGame', bowler, name: one(names, number), ...signed })),
  substitute: toLine((bowler, number) => ({ type: 'ReplaceBowler', bowler, name: one(names, number), ...signed })),
  redate: toLine((_, number) => ({ type: 'AmendGame', playedOn: `2026-01-0${weekOf(number)}`, ...signed })),
  dispute: toLine(against => ({ type: 'OpenDispute', against, ...signed })),
  void: (club, a) => club.book.send(anyGame(club, a), { type: 'AbandonGame', reason: 'The wrong lane' }),
  reinstate: ({ book, games }, a) => book.send(recent(games.bowling, a), { type: 'ReinstateGame', ...signed }),
  async next(club, a, b) {
    const { game } = await club.book.next(anyGame(club, a));
    const { kind } = await club.book.view(game);
    if (club.games[kind].includes(game)) return;
    club.games[kind].push(game);
    if (kind === 'bowling') await bowlOn(club, game, one([5, 42], b), b);
  },

  async host({ book, games }) {
    const { game } = await book.create({ ...battle, countdownMs: 0, firstTo: 2 });
    games.tetris.push(game);
    for (const player of ['Ann', 'Di']) await book.send(game, { type: 'JoinMatch', player });
  },
  drop: ({ book, games }, a, b) => book.send(recent(games.tetris, a), { type: 'HardDrop', player: names[b % 2] }),
  leave: ({ book, games }, a, b) => book.send(recent(games.tetris, a), { type: 'LeaveMatch', player: names[b % 2] }),
  award: ({ book, games }, a, b, c) =>
    book.send(recent(games.tetris, a), { type: 'AwardMatch', player: names[b % 2], set: c % 3 === 0, ...signed }),
  async darts({ book, games }, a, b) {
    if (a % 2 === 0) games.darts.push((await book.create({ type: 'StartDarts', player: 'Ann' })).game);
    await book.send(recent(games.darts, a), { type: 'ThrowDart', points: b % 61 });
  },

  recap: ({ book }, a, b, c) =>
    book.leagues.recap('L', {
      week: weekOf(a),
      lines: [...linesOf('Owls', `Ann ${100 + b} ${100 + c}`), ...linesOf('Larks', `Di ${200 - c} ${200 - b}`)],
      ...signed,
    }),
  take: ({ book, games }, a, b) =>
    book.leagues.take(
      'L',
      { games: [recent(games.bowling, a)], week: 1 + (b % 4) },
      { answers: { 'name:Anne': 'new' } },
    ),
  async correctInLeague({ book }, a, b, c) {
    const { game, bowlers } = await book.view(one(await book.leagues.games('L'), a));
    await book.leagues.correct('L', game, { type: 'RecordTotal', bowler: one(bowlers, b).name, total: c, ...signed });
  },
  async release({ book }, a) {
    await book.leagues.send('L', { type: 'ReleaseGames', games: [one(await book.leagues.games('L'), a)], ...signed });
  },
  forfeit: toLeague((a, b) => ({ type: 'ForfeitMatch', week: weekOf(a), team: teamOf(b) })),
  adjust: toLeague((a, b) => ({ type: 'AdjustPoints', week: weekOf(a), team: teamOf(b), points: -1 })),
  merge: toLeague((a, b) => ({ type: 'RenameBowler', bowler: one(names, a), name: one(names, b) })),
  rules: toLeague(a => ({ type: 'AmendRules', percentage: a })),
} satisfies Record<string, Act>;
