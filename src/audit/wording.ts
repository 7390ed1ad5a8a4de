// Events and scores as a player would name them.
import type { Rulebook } from '../commands/rulebook.js';
import type { BowlingEvent } from '../domain/bowling/events.js';
import type { Recorded } from '../domain/history.js';
import type { LeagueEvent } from '../domain/league/events.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { ballInWords } from '../projections/bowling/sentences.js';
import { describeLeague } from '../projections/league/sentences.js';
import { describePlainly } from '../projections/plain.js';
import type { Projection } from '../projections/projection.js';
import type { Finding, Scores } from './report.js';

export type Described = Rulebook & Partial<Pick<Projection, 'describe'>>;

/** Where in a game an event is. */
export interface Place extends Pick<Finding, 'name' | 'frame' | 'ball' | 'stone'> {
  /** Such as "Pat's second ball in frame 7" or "Ann's stone 12". */
  readonly words: string;
}

const mostScores = 6;

/** An event as a sentence, given the state before it. */
export function sentenceOf(type: Described, before: unknown, event: Recorded): string {
  try {
    const sentence = type.describe ? type.describe(event, before) : describeLeague(event as Recorded<LeagueEvent>);
    return /[.!?]$/.test(sentence) ? sentence : `${sentence}.`;
  } catch {
    // A forged event may lack what its sentence needs.
    return describePlainly(event);
  }
}

/** The sentences of legal events, from one revision to before another. */
export function sentencesOf(type: Described, events: readonly Recorded[], from: number, to: number): string[] {
  let state = stateAfter(type, events.slice(0, from));
  return events.slice(from, to).map(event => {
    const sentence = sentenceOf(type, state, event);
    state = type.decider.evolve(state, event);
    return sentence;
  });
}

function stateAfter({ decider }: Rulebook, events: readonly Recorded[]): unknown {
  return events.reduce((state, event) => decider.evolve(state, event), decider.initial);
}

/** The place of an event that follows these. */
export function placeOf(type: Described, earlier: readonly Recorded[], event: Recorded): Place {
  const { bowler, player, frame }: { bowler?: unknown; player?: unknown; frame?: unknown } = event.data;
  if (type.kind === 'bowling' && typeof bowler === 'string') {
    if (event.type === 'BallRolled' && typeof frame === 'number') {
      const ball = ballsIn(earlier as Recorded<BowlingEvent>[], bowler, frame) + 1;
      return { name: bowler, frame, ball, words: ballInWords(bowler, frame, ball) };
    }
    if (typeof frame === 'number') return { name: bowler, frame, words: `${bowler}'s corrected frame ${frame}` };
    if ('total' in event.data) return { name: bowler, words: `${bowler}'s total` };
  }
  if (type.kind === 'tetris' && typeof player === 'string') {
    const stone = stoneOf([...earlier, event] as Recorded<TetrisEvent>[], player);
    if (stone !== undefined) return { name: player, stone, words: `${player}'s stone ${stone}` };
  }
  return { words: `the entry ${quoted(type, earlier, event)}` };
}

/** The sentence of an event that follows these, in quotation marks. */
export function quoted(type: Described, earlier: readonly Recorded[], event: Recorded): string {
  let sentence: string;
  try {
    sentence = sentenceOf(type, stateAfter(type, earlier), event);
  } catch {
    // What came before it was forged too.
    sentence = describePlainly(event);
  }
  return `“${sentence.replace(/\.$/, '')}”`;
}

function ballsIn(events: readonly Recorded<BowlingEvent>[], bowler: string, frame: number): number {
  let [name, balls] = [bowler, 0];
  for (const { type, data } of events.toReversed()) {
    if (type === 'BowlerReplaced' && data.name === name) name = data.bowler;
    if (type === 'GameAmended' && data.now.name === name) name = data.bowler ?? name;
    if (type === 'BallRolled' && data.bowler === name && data.frame === frame) balls += 1;
    if (type === 'FrameCorrected' && data.bowler === name && data.frame === frame) return balls + data.balls.length;
  }
  return balls;
}

function stoneOf(events: readonly Recorded<TetrisEvent>[], player: string): number | undefined {
  const spawned = events.findLast(({ type, data }) => type === 'StoneSpawned' && data.player === player);
  return spawned?.type === 'StoneSpawned' && Number.isInteger(spawned.data.number) ? spawned.data.number : undefined;
}

/** Such as "Pat has 110 and Vic has 90". Empty for a league, whose own history holds no score. */
export function scoresInWords(scores: Scores, verb = 'has'): string {
  const all = Object.entries(scores).map(([name, score]) => `${name} ${verb} ${score}`);
  return listed(all.length > mostScores ? [...all.slice(0, mostScores), 'so on'] : all);
}

/** Such as "Pat had 110 and now has 109". Empty if no score differs. */
export function movesInWords(was: Scores, now: Scores): string {
  const [before, after] = [new Map(Object.entries(was)), new Map(Object.entries(now))];
  return [...before]
    .filter(([name, score]) => after.get(name) !== score)
    .map(([name, score]) => `${name} had ${score} and ${after.has(name) ? `now has ${after.get(name)}` : 'is gone'}`)
    .join('; ');
}

/** The scores after legal events, from revision 0. */
export function scoresAfter(type: Rulebook, events: readonly Recorded[]): Scores {
  return Object.fromEntries(type.decider.scores(stateAfter(type, events)));
}

/** The scores that events state, though the rules may not give them. Undefined if they make no sense at all. */
export function scoresAsWritten(type: Rulebook, events: readonly Recorded[]): Scores | undefined {
  if (type.category === 'league') return undefined;
  // A forged match is never folded, since it could ask for a field of any size.
  if (type.kind === 'tetris') return pointsIn(events);
  try {
    const scores = scoresAfter(type, events);
    return Object.values(scores).every(Number.isFinite) ? scores : undefined;
  } catch {
    return undefined;
  }
}

function pointsIn(events: readonly Recorded[]): Scores {
  const totals = new Map<string, number>();
  for (const { data } of events) {
    const { player, points }: { player?: unknown; points?: unknown } = data;
    if (typeof player !== 'string') continue;
    totals.set(player, (totals.get(player) ?? 0) + (typeof points === 'number' ? points : 0));
  }
  return Object.fromEntries(totals);
}

export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

/** For words that begin a sentence. A name keeps its own spelling. */
export function opening({ name, words }: Place): string {
  return name === undefined ? words.charAt(0).toUpperCase() + words.slice(1) : words;
}
