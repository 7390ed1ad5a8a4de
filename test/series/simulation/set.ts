// A set of Tetris battles. Who played best in one round is taken from its view: the model says what that is worth.
import fc from 'fast-check';
import { expect } from 'vitest';
import { act, index, pick, play, restart, sometimes, stories } from './story.js';
import { World, type Caller, type Fault } from './world.js';

interface Round {
  id: string;
  status: 'waiting' | 'playing' | 'over' | 'abandoned';
  /** Who is in the set, whether or not they have come to this round. */
  members: string[];
  seated: string[];
  /** Who came first in play. */
  best: string[];
  awardedTo?: string;
  wentWithSet?: boolean;
  wasAwardedEmpty?: boolean;
  wentAhead?: boolean;
  setAward?: { player: string; at: number };
}

const timeLimitMs = 1000;
const isOpen = ({ status }: Round) => status === 'waiting' || status === 'playing';

class TetrisSet {
  rounds: Round[] = [];
  /** The host's and each player's token for the first round, which is all that anyone keeps. */
  tokens = new Map<string, string>();

  constructor(readonly firstTo: number | undefined) {}

  get latest() {
    return this.rounds.at(-1)!;
  }

  winnerOf({ status, awardedTo, seated, best }: Round) {
    if (status !== 'over') return undefined;
    return awardedTo ?? (seated.length > 1 && best.length === 1 ? best[0] : undefined);
  }

  wins(rounds = this.rounds) {
    const wins = new Map<string, number>();
    for (const name of rounds.flatMap(round => this.winnerOf(round) ?? [])) wins.set(name, (wins.get(name) ?? 0) + 1);
    return wins;
  }

  get winner(): string | undefined {
    const awards = this.rounds.flatMap(({ status, setAward }) => (status === 'over' && setAward) || []);
    if (awards.length > 0) return awards.toSorted((a, b) => b.at - a.at)[0]!.player;
    for (let played = 1; played <= this.rounds.length; played++) {
      const [name] = [...this.wins(this.rounds.slice(0, played))].find(([, wins]) => wins === this.firstTo) ?? [];
      if (name) return name;
    }
    return undefined;
  }

  /** Takes from the view how play itself went. */
  async observe({ book }: World, round: Round) {
    const { status, winners, players } = await book.view<'tetris'>(round.id);
    if (status === 'over' && round.status !== 'over') round.best = [...winners];
    round.wentAhead ||= status === 'playing' || status === 'over';
    Object.assign(round, { status, seated: players.map(({ name }) => name) });
  }

  async check({ book }: World) {
    const series = await book.series(this.latest.id);
    expect(series.games, 'the rounds of the set').toEqual(this.rounds.map(({ id }) => id));
    const winsIn = (rows: readonly { name: string; wins: number }[]) =>
      new Map(rows.filter(({ wins }) => wins > 0).map(({ name, wins }) => [name, wins]));
    expect(winsIn(series.players), 'the wins in the series').toEqual(this.wins());
    expect(winsIn((await book.standings()).players), 'the wins in the standings').toEqual(this.wins());
    if (this.firstTo || this.winner) {
      expect(series.winners, 'the one winner of the set').toEqual(this.winner ? [this.winner] : []);
    }
    const present = this.rounds.flatMap(({ seated }) => seated);
    expect(present, 'no winner was absent').toEqual(expect.arrayContaining([...series.winners]));

    const listed = new Map((await book.list()).map(summary => [String(summary.game), summary]));
    expect(listed.size, 'no stray game').toBe(this.rounds.length + 1);
    for (const [nth, round] of this.rounds.entries()) {
      const view = await book.view<'tetris'>(round.id);
      const { winners = [], players = [] } = listed.get(round.id) ?? {};
      const winner = this.winnerOf(round);
      expect(winners.length === 1 ? winners[0] : undefined, 'the winner in the list').toBe(winner);
      if (winner) expect([view.winners, view.ranking[0]], 'the winner in the view').toEqual([[winner], winner]);
      const scores = Object.fromEntries(view.players.map(({ name, score }) => [name, score]));
      expect(series.rounds[nth]?.scores, 'the scores in the series').toEqual(scores);
      expect(Object.fromEntries(players.map(({ name, score }) => [name, score])), 'in the list').toEqual(scores);
    }
  }

  /** A token for a round, or the first round's own if its holder has no part in that one. */
  async caller(world: World, who: string, round: Round): Promise<Caller> {
    if (who === 'local') return who;
    const token = this.tokens.get(who);
    if (!token) return { token: { operator: world.operator, stranger: world.bystander.token }[who] };
    return world.call('access', { game: round.id }, { token }).then(
      carried => ({ token: carried.token }),
      () => ({ token }),
    );
  }

  async send(world: World, who: string, round: Round, command: object, fault?: Fault) {
    const caller = await this.caller(world, who, round);
    const { refusal } = await world.step('send', { game: round.id, command }, caller, fault);
    await this.observe(world, round);
    return refusal;
  }
}

const officials = ['host', 'operator', 'local'];
const anyone = fc.constantFrom('host', 'host', 'operator', 'local', 'host', 'Ann', 'guest', 'stranger');
const forbidden = expect.stringMatching(/^access\./);
const signed = { by: 'Kim', reason: 'As it happened' };

/** A command of the host's about the latest round, which anyone may try. */
function hosts(status: Round['status'], deed: string, command: object, before?: (world: World) => void) {
  return act({ who: anyone }, async (set: TetrisSet, world, { who, fault }, tell) => {
    if (set.latest.status !== status || set.latest.seated.length === 0) return;
    tell(`${deed}, says ${who}`);
    if (officials.includes(who)) before?.(world);
    const refusal = await set.send(world, who, set.latest, command, fault);
    expect(refusal).toEqual(officials.includes(who) ? undefined : forbidden);
  });
}

const startsNow = hosts('waiting', 'Start now', { type: 'StartMatch' });
// No timer fires here, so the time limit is met by the next command.
const timeIsUp = hosts('playing', 'Time is up', { type: 'PauseMatch' }, world => (world.now += timeLimitMs));

/** An act of one of the latest round's players, or about one. */
function byPlayer(
  among: (round: Round) => string[],
  run: (at: { set: TetrisSet; world: World; round: Round; player: string; fault?: Fault }) => Promise<void>,
  deed: string,
) {
  return act({ which: index }, async (set: TetrisSet, world, { which, fault }, tell) => {
    const player = pick(among(set.latest), which);
    if (!player) return;
    tell(`${player} ${deed}`);
    await run({ set, world, round: set.latest, player, fault });
  });
}

const awaited = ({ status, members, seated }: Round) =>
  status === 'waiting' ? members.filter(name => !seated.includes(name)) : [];
const inPlay = ({ status, seated }: Round) => (status === 'playing' ? seated : []);

const joins = byPlayer(
  awaited,
  async ({ set, world, round, player, fault }) => {
    expect(
      await set.send(world, player, round, { type: 'JoinMatch', player }, fault),
      'their seat is kept',
    ).toBeUndefined();
  },
  'takes their seat',
);

const drops = byPlayer(
  inPlay,
  async ({ set, world, round, player, fault }) => {
    const refusal = await set.send(world, player, round, { type: 'HardDrop', player }, fault);
    expect([undefined, 'tetris.player-out']).toContain(refusal);
  },
  'drops a stone',
);

const leavesPlay = (sender: string | undefined, deed: string) =>
  byPlayer(
    inPlay,
    async ({ set, world, round, player, fault }) => {
      expect(await set.send(world, sender ?? player, round, { type: 'LeaveMatch', player }, fault)).toBeUndefined();
    },
    deed,
  );

const leavesSet = (sender: string | undefined, deed: string) =>
  byPlayer(
    round => (round.members.length > 2 ? awaited(round) : []),
    async ({ set, world, round, player, fault }) => {
      const refusal = await set.send(world, sender ?? player, round, { type: 'LeaveMatch', player }, fault);
      expect(refusal).toBeUndefined();
      round.members = round.members.filter(name => name !== player);
    },
    deed,
  );

const chosenRound = { earlier: sometimes(3), at: index };

const awards = act(
  { who: anyone, ...chosenRound, which: index, whole: sometimes(5) },
  async (set: TetrisSet, world, { who, earlier, at, which, whole, fault }, tell) => {
    const round = earlier ? pick(set.rounds, at)! : set.latest;
    const player = pick(round.members, which)!;
    tell(`${who} awards ${whole ? 'the set, in ' : ''}round ${set.rounds.indexOf(round) + 1} to ${player}`);
    const { status, seated } = round;
    const scores = async () =>
      (await world.book.view<'tetris'>(round.id)).players
        .filter(({ score }) => score > 0)
        .map(({ name, score }) => [name, score]);
    const played = await scores();
    const command = { type: 'AwardMatch', player, ...(whole && { set: true }), ...signed };
    const refusal = await set.send(world, who, round, command, fault);
    expect(await scores(), 'a ruling alters no score').toEqual(played);
    if (!officials.includes(who)) return expect(refusal).toEqual(forbidden);
    if (status === 'abandoned') return expect(refusal).toBe('tetris.abandoned');
    round.wasAwardedEmpty ||= seated.length === 0;
    if (!seated.includes(player) && !round.wasAwardedEmpty) return expect(refusal).toBe('tetris.absent');

    expect([refusal, round.status]).toEqual([undefined, 'over']);
    round.wentWithSet = whole && (status !== 'over' || round.wentWithSet);
    if (!whole || round.wentWithSet) round.awardedTo = player;
    round.setAward = whole ? { player, at: world.now } : undefined;
  },
);

const voids = act({ who: anyone, ...chosenRound }, async (set: TetrisSet, world, { who, earlier, at, fault }, tell) => {
  const round = earlier ? pick(set.rounds, at)! : set.latest;
  if (round.status === 'abandoned') return;
  tell(`${who} abandons round ${set.rounds.indexOf(round) + 1}`);
  const refusal = await set.send(world, who, round, { type: 'AbandonGame', reason: 'A power cut' }, fault);
  expect(refusal).toEqual(officials.includes(who) ? undefined : forbidden);
});

const rematch = act(
  {
    who: fc.constantFrom('host', 'Ann', 'Ben', 'Ann', 'Ben', 'operator', 'local', 'guest', 'stranger'),
    twice: fc.boolean(),
  },
  async (set: TetrisSet, world, { who, twice, fault }, tell) => {
    const round = set.latest;
    tell(`${who} asks for a rematch`);
    const caller = await set.caller(world, who, round);
    const ask = (failing?: Fault) => world.step('next', { game: round.id }, caller, failing);
    const [next, again = next] = await Promise.all(twice ? [ask(), ask()] : [ask(fault)]);
    expect(again, 'two devices get the same answer').toEqual(next);
    if (!officials.includes(who) && !round.members.includes(who)) return expect(next.refusal).toBeDefined();
    // Whoever missed a round may have no token for it, and comes back through the lobby of the next.
    const hasMissedIt = !officials.includes(who) && !round.seated.includes(who);
    if (hasMissedIt && next.refusal?.startsWith('access.')) return;
    if (isOpen(round)) return expect(next.refusal).toBe('series.unfinished');
    if (set.winner) return expect(next.refusal).toBe('series.over');

    expect(next.refusal, 'the set goes on').toBeUndefined();
    set.rounds.push({ id: next.game, status: 'waiting', members: [...round.members], seated: [], best: [] });
    await set.observe(world, set.latest);
    const { invited } = await world.book.view<'tetris'>(next.game);
    expect(invited.toSorted(), 'nobody leaves a set unasked').toEqual(round.members.toSorted());
    const expected = round.wentAhead ? round.seated : round.members;
    expect(set.latest.seated.toSorted(), 'who is seated').toEqual(
      officials.includes(who) ? expected.toSorted() : [who],
    );
  },
);

/** The rest of a round in one act, so that a story gets far into its set. */
const isPlayedOut = act(
  { which: index, alone: sometimes(4) },
  async (set: TetrisSet, world, { which, alone }, tell) => {
    const round = set.latest;
    const winner = pick(round.status === 'waiting' ? round.members : inPlay(round), which);
    if (!winner) return;
    tell(`${alone ? 'Nobody else is waited for' : 'Everyone comes'}, and ${winner} stays to the end`);
    for (const player of awaited(round).filter(name => !alone || name === winner)) {
      expect(await set.send(world, player, round, { type: 'JoinMatch', player }), 'their seat is kept').toBeUndefined();
    }
    if (round.status === 'waiting') await set.send(world, 'host', round, { type: 'StartMatch' });
    for (const player of [...round.seated.filter(name => name !== winner), winner]) {
      if (isOpen(round)) await set.send(world, player, round, { type: 'LeaveMatch', player });
    }
    expect(round.status).toBe('over');
  },
);

const common = [
  joins,
  isPlayedOut,
  isPlayedOut,
  rematch,
  rematch,
  rematch,
  timeIsUp,
  leavesPlay(undefined, 'gives up'),
];
const rare = [drops, drops, startsNow, startsNow, awards, awards, voids, restart];
const acts = [
  ...common,
  ...common,
  ...rare,
  leavesPlay('host', 'is removed from play'),
  leavesSet('host', 'is removed from the lobby'),
  leavesSet(undefined, 'declines their seat'),
];

export const sets = fc.asyncProperty(
  fc.constantFrom(['Ann', 'Ben'], ['Ann', 'Ben', 'Cy']),
  fc.constantFrom(2, 3, 2, 1, undefined),
  stories<TetrisSet>(acts),
  async (invited, firstTo, story) => {
    const battle = { type: 'HostMatch', players: invited.length, rules: 'guideline', garbage: true, tickMs: 60_000 };
    const { world, host } = await World.open({ ...battle, timeLimitMs, firstTo, invited }, { ...battle, invited });
    const set = new TetrisSet(firstTo);
    set.rounds.push({ id: world.first, status: 'waiting', members: [...invited], seated: [], best: [] });
    set.tokens.set('host', host);
    for (const { player, token } of await world.book.invitations(world.first)) set.tokens.set(player, token);
    await play(set, world, story);
  },
);
