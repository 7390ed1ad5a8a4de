// A night of bowling. Every frame is open, so a line's score is the sum of its frames.
import fc from 'fast-check';
import { expect } from 'vitest';
import { act, index, pick, play, restart, sometimes, stories } from './story.js';
import { World, type Caller, type Fault } from './world.js';

interface Line {
  name: string;
  handicap: number;
  frames: { pins: number; bowler: string }[];
  total?: number;
  isAway: boolean;
  /** Those who bowled part of it before. */
  sharers: string[];
}

interface Game {
  id: string;
  token: string;
  lines: Line[];
  isVoid: boolean;
}

const signed = { by: 'Kim', reason: 'As it happened' };
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const lineFor = (name: string, handicap: number): Line => ({ name, handicap, frames: [], isAway: false, sharers: [] });
const scoreOf = ({ total, frames }: Line) => total ?? sum(frames.map(({ pins }) => pins));
const isDue = (line: Line) => !line.isAway && line.total === undefined && line.frames.length < 10;
const isScored = ({ frames, total }: Line) => frames.length > 0 || total !== undefined;
const isOwn = (line: Line) => !line.isAway && line.sharers.length === 0;
const isOver = (game: Game) => !game.isVoid && !game.lines.some(isDue);

class Night {
  games: Game[] = [];
  #names = 0;

  get latest() {
    return this.games.at(-1)!;
  }

  newName() {
    return `Bowler ${++this.#names}`;
  }

  async check({ book, first }: World) {
    const players = new Map<string, { total: number; totalWithHandicap: number; wins: number }>();
    const pins = new Map<string, number[]>();
    const bowled = new Set<string>();
    for (const game of this.games.filter(({ isVoid }) => !isVoid)) {
      const best = Math.max(...game.lines.filter(isOwn).map(line => scoreOf(line) + line.handicap));
      const isBegun = game.lines.some(isScored);
      for (const line of game.lines.filter(each => isScored(each) || (isBegun && !each.isAway))) {
        const name = [...new Set([...line.sharers, line.name])].join(' / ');
        const player = players.get(name) ?? { total: 0, totalWithHandicap: 0, wins: 0 };
        players.set(name, player);
        player.total += scoreOf(line);
        player.totalWithHandicap += scoreOf(line) + line.handicap;
        if (line.sharers.length === 0 && (!line.isAway || line.frames.length > 0)) bowled.add(name);
        if (!isOver(game) || !isOwn(line)) continue;
        player.wins += Number(scoreOf(line) + line.handicap === best);
        pins.set(name, [...(pins.get(name) ?? []), scoreOf(line)]);
      }
    }

    const series = await book.series(pick(this.games, this.#names)?.id ?? first);
    expect(series.games, 'the games of the series').toEqual(this.games.map(({ id }) => id));
    const counted = series.players.filter(each => players.has(each.name) || each.totalWithHandicap + each.wins > 0);
    expect(new Map(counted.map(({ name, ...figures }) => [name, figures])), 'the totals').toEqual(players);
    const best = Math.max(1, ...[...bowled].map(name => players.get(name)!.totalWithHandicap));
    const leaders = [...bowled].filter(name => players.get(name)!.totalWithHandicap === best);
    const isSettled = this.games.every(game => game.isVoid || isOver(game));
    expect(series.winners.toSorted(), 'the winners').toEqual(isSettled ? leaders.toSorted() : []);

    const { bowlers } = await book.standings();
    expect(new Map(bowlers.map(each => [each.name, [each.games, each.pins]])), 'the standings').toEqual(
      new Map([...pins].map(([name, scores]) => [name, [scores.length, sum(scores)]])),
    );
    const listed = new Map((await book.list()).map(({ game, players }) => [String(game), players]));
    expect(listed.size, 'no stray game').toBe(this.games.length + 1);
    for (const { id, lines } of this.games) {
      const scores = lines.map(line => [line.name, scoreOf(line)]);
      expect(
        listed.get(id)?.map(({ name, score }) => [name, score]),
        'the list',
      ).toEqual(scores);
      const view = await book.view<'bowling'>(id);
      expect(
        view.bowlers.map(({ name, score }) => [name, score]),
        'the view',
      ).toEqual(scores);
      expect(
        view.bowlers.map(({ name, frames }) => frames.map(({ bowler = name }) => bowler)),
        "each frame's bowler",
      ).toEqual(lines.map(({ frames }) => frames.map(({ bowler }) => bowler)));
    }
  }
}

const roles = ['scorer', 'scorer', 'operator', 'local', 'scorer', 'operator', 'guest', 'stranger'] as const;
const role = fc.constantFrom(...roles);
type Sending = { role: (typeof roles)[number]; fault?: Fault };

function callerOf(world: World, game: Game, as: Sending['role']): Caller {
  if (as === 'local') return as;
  return { token: { scorer: game.token, operator: world.operator, stranger: world.bystander.token }[as] };
}

const mayScore = ({ role }: Sending) => role !== 'guest' && role !== 'stranger';

/** Sends a legal command, and tells whether its sender had the right. */
async function send(world: World, game: Game, command: object, sending: Sending) {
  const caller = callerOf(world, game, sending.role);
  const { refusal } = await world.step('send', { game: game.id, command }, caller, sending.fault);
  expect(refusal).toEqual(mayScore(sending) ? undefined : expect.stringMatching(/^access\./));
  return mayScore(sending);
}

async function bowlFrame(world: World, game: Game, line: Line, pins: number, sending: Sending) {
  if (!(await send(world, game, { type: 'RecordFrame', bowler: line.name, balls: [pins, 0] }, sending))) return;
  line.frames.push({ pins, bowler: line.name });
}

/** An act on one of the lines that suit it, mostly in the latest game. */
function onLine(
  suits: (line: Line, game: Game) => boolean,
  run: (
    at: { night: Night; world: World; game: Game; line: Line; amount: number; flag: boolean; sending: Sending },
    tell: (deed: string) => void,
  ) => Promise<void>,
) {
  const choices = { role, earlier: sometimes(4), which: index, amount: fc.nat(9), flag: sometimes(3) };
  return act(choices, async (night: Night, world, { earlier, which, amount, flag, ...sending }, tell) => {
    const game = earlier ? pick(night.games, which)! : night.latest;
    const line = pick(game.isVoid ? [] : game.lines.filter(each => suits(each, game)), which);
    const where = `Game ${night.games.indexOf(game) + 1}, by the ${sending.role}`;
    if (line) await run({ night, world, game, line, amount, flag, sending }, deed => tell(`${where}: ${deed}`));
  });
}

const bowls = onLine(isDue, async ({ world, game, line, amount, sending }, tell) => {
  tell(`${line.name} bowls a frame of ${amount}`);
  await bowlFrame(world, game, line, amount, sending);
});

const finishes = onLine(isDue, async ({ world, game, amount }, tell) => {
  tell('everyone finishes');
  for (const [nth, line] of game.lines.filter(isDue).entries()) {
    const total = 100 + 10 * ((amount * (nth + 1)) % 7);
    if (line.frames.length === 0) {
      await send(world, game, { type: 'RecordTotal', bowler: line.name, total }, { role: 'scorer' });
      line.total = total;
    }
    while (isDue(line)) await bowlFrame(world, game, line, amount, { role: 'local' });
  }
});

const leaves = onLine(isDue, async ({ world, game, line, amount, flag, sending }, tell) => {
  const total = flag ? 30 * amount : undefined;
  tell(`${line.name} goes home, with ${total ?? 'no score'} for the line`);
  if (!(await send(world, game, { type: 'WithdrawBowler', bowler: line.name, total, ...signed }, sending))) return;
  Object.assign(line, { isAway: true, total });
});

const returns = onLine(
  line => line.isAway,
  async ({ world, game, line, sending }, tell) => {
    tell(`${line.name} is here`);
    if (!(await send(world, game, { type: 'AdmitBowler', bowler: line.name, ...signed }, sending))) return;
    Object.assign(line, { isAway: false, total: undefined });
  },
);

const arrives = onLine(
  (_, game) => game.lines.length < 5,
  async ({ night, world, game, amount, sending }, tell) => {
    const line = lineFor(night.newName(), 10 * amount);
    tell(`${line.name} comes late`);
    const command = { type: 'AdmitBowler', bowler: line.name, handicap: line.handicap, ...signed };
    if (await send(world, game, command, sending)) game.lines.push(line);
  },
);

const takesOver = onLine(
  line => line.isAway || isDue(line),
  async ({ night, world, game, line, sending }, tell) => {
    const name = night.newName();
    tell(`${name} takes over from ${line.name}`);
    if (!(await send(world, game, { type: 'ReplaceBowler', bowler: line.name, name, ...signed }, sending))) return;
    if (line.frames.length > 0) line.sharers.push(line.name);
    Object.assign(line, { name, isAway: false, total: undefined });
  },
);

function rename(line: Line, name: string) {
  for (const frame of line.frames) if (frame.bowler === line.name) frame.bowler = name;
  line.name = name;
}

const isMended = onLine(
  () => true,
  async ({ night, world, game, line, flag, sending }, tell) => {
    const [was, name] = [line.name, night.newName()];
    tell(`${was} is really ${name}${flag ? ', in this game only' : ''}`);
    const command = { type: 'AmendGame', bowler: was, name, ...(flag && { thisGameOnly: true }), ...signed };
    if (!(await send(world, game, command, sending))) return;
    for (const each of flag ? [line] : night.games.flatMap(({ lines }) => lines)) {
      if (each.name === was) rename(each, name);
      each.sharers = each.sharers.map(sharer => (sharer === was ? name : sharer));
    }
  },
);

const isCorrected = onLine(
  line => line.frames.length > 0,
  async ({ world, game, line, amount, flag, sending }, tell) => {
    const frame = flag ? line.frames.length : 1;
    // A line that its bowler left stays begun.
    if (flag && line.isAway) return;
    tell(flag ? `the last frame of ${line.name} is taken back` : `the first frame of ${line.name} was ${amount}`);
    const command = { type: 'CorrectFrame', bowler: line.name, frame, balls: flag ? [] : [amount, 0], ...signed };
    if (!(await send(world, game, command, sending))) return;
    if (flag) line.frames.pop();
    else line.frames[0]!.pins = amount;
  },
);

const isVoided = onLine(
  () => true,
  async ({ world, game, sending }, tell) => {
    tell('the game is abandoned');
    game.isVoid = await send(world, game, { type: 'AbandonGame', reason: 'The lane broke down' }, sending);
  },
);

const goesOn = act(
  { role, earlier: sometimes(5), which: index, twice: fc.boolean() },
  async (night: Night, world, { earlier, which, twice, ...sending }, tell) => {
    const game = earlier ? pick(night.games, which)! : night.latest;
    const known = night.games[night.games.indexOf(game) + 1];
    tell(`The ${sending.role} asks for the game after game ${night.games.indexOf(game) + 1}`);
    const ask = (fault?: Fault) => world.step('next', { game: game.id }, callerOf(world, game, sending.role), fault);
    const [next, again = next] = await Promise.all(twice ? [ask(), ask()] : [ask(sending.fault)]);
    expect(again, 'two devices get the same answer').toEqual(next);
    if (!mayScore(sending)) return expect(next.refusal).toMatch(/^access\./);
    if (known) return expect(next.game).toBe(known.id);
    if (!game.isVoid && !isOver(game)) return expect(next.refusal).toBe('series.unfinished');

    expect(next.refusal).toBeUndefined();
    const { token } = await world.call('access', { game: next.game }, { token: night.games[0]!.token });
    const isAnyoneLeft = game.lines.some(({ isAway }) => !isAway);
    const lines = game.lines.map(line => ({
      ...lineFor(line.name, line.handicap),
      isAway: isAnyoneLeft && line.isAway,
    }));
    night.games.push({ id: next.game, token, lines, isVoid: false });
  },
);

const common = [bowls, finishes, goesOn];
const acts = [...common, ...common, ...common, leaves, leaves, returns, arrives, takesOver, isMended];

export const nights = fc.asyncProperty(stories<Night>([...acts, isCorrected, isVoided, restart]), async story => {
  const lines = [lineFor('Ann', 0), lineFor('Ben', 30)];
  const opener = { type: 'StartBowling', bowlers: lines.map(({ name, handicap }) => ({ name, handicap })) };
  const { world, host } = await World.open(opener, opener);
  const night = new Night();
  night.games.push({ id: world.first, token: host, lines, isVoid: false });
  await play(night, world, story);
});
