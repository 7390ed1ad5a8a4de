import type { BowlingEvent } from '../../domain/bowling/events.js';
import type { Ball, Frames } from '../../domain/bowling/frame.js';
import { bowlerFields, gameFields, pick } from '../../domain/bowling/settings.js';
import { sameJson } from '../../io/json.js';
import { detailChanges, scoreChanges, type FieldNames, type GameChange, type Rename } from '../changes.js';
import { ballInWords, detailNames } from './sentences.js';
import { framesOf, type BowlerView, type BowlingView } from './view.js';

/** A ball that only one of two sheets has, or that is another on each. */
export interface BallChange extends GameChange {
  readonly was: Ball | null;
  readonly now: Ball | null;
}

const lineFields: FieldNames<BowlerView> = {
  ...pick(
    detailNames,
    bowlerFields.filter(field => field !== 'name'),
  ),
  withdrawn: 'withdrawal',
  recordedTotal: 'recorded total',
  recordedTotals: 'recorded running totals',
};

/** What follows a bowler's name when one of these has become true, and when it has become false. */
const flagWords: { readonly [Field in keyof BowlerView]?: readonly [string, string] } = {
  absent: [' is now absent', ' is no longer absent'],
  withdrawn: [' has left the game', ' is back in the game'],
  vacant: ["'s line is now vacant", "'s line is no longer vacant"],
};

/** `renames` are those between the two views, in order. */
export function bowlingChanges(before: BowlingView, after: BowlingView, renames: readonly Rename[]): GameChange[] {
  const laterName = (name: string): string => renames.reduce((last, { from, to }) => (last === from ? to : last), name);
  const earlierLines = new Map(before.bowlers.map(line => [laterName(line.name), line]));
  return [
    ...detailChanges<BowlingView>(null, before, after, pick(detailNames, gameFields)),
    ...after.bowlers.flatMap(line => lineChanges(earlierLines.get(line.name), line)),
  ];
}

function lineChanges(earlier: BowlerView | undefined, line: BowlerView): GameChange[] {
  const { name, score } = line;
  const balls = ballChanges(name, earlier ? framesOf(earlier) : [], framesOf(line));
  const scores = scoreChanges({ name, was: earlier?.score ?? null, now: score });
  if (!earlier) return [...scores.slice(0, 1), ...balls, ...scores.slice(1)];
  const sentence = `${earlier.name}'s line is now ${name}'s.`;
  const renamed: GameChange = { figure: 'player', name, was: earlier.name, now: name, sentence };
  return [
    ...(earlier.name === name ? [] : [renamed]),
    ...detailChanges(name, earlier, line, lineFields).map(inPlayersWords),
    ...balls,
    ...scores,
  ];
}

function inPlayersWords(change: GameChange): GameChange {
  const [yes, no] = flagWords[change.field as keyof BowlerView] ?? [];
  return yes ? { ...change, sentence: `${change.name}${change.now ? yes : no}.` } : change;
}

/** Compares two versions of a line box by box. */
export function ballChanges(name: string, before: Frames, after: Frames): BallChange[] {
  const changes: BallChange[] = [];
  for (let frame = 1; frame <= Math.max(before.length, after.length); frame++) {
    const [earlier = [], later = []] = [before[frame - 1], after[frame - 1]];
    for (let ball = 1; ball <= Math.max(earlier.length, later.length); ball++) {
      const [was = null, now = null] = [earlier[ball - 1], later[ball - 1]];
      if (sameJson(was, now)) continue;
      const sentence = `${ballInWords(name, frame, ball)} ${describeChange(was, now)}.`;
      changes.push({ figure: 'ball', name, frame, ball, was, now, sentence });
    }
  }
  return changes;
}

function describeChange(was: Ball | null, now: Ball | null): string {
  const present = now ? `now ${pinfall(now)}` : 'gone';
  return was ? `was ${pinfall(was)} and is ${present}` : `was not bowled and is ${present}`;
}

function pinfall({ pins, foul, split, standing }: Ball): string {
  const leave = standing?.length ? ` (leaving the ${standing.join('-')})` : split ? ' (a split)' : '';
  return foul ? 'a foul' : `${pins}${leave}`;
}

/** The name that an event gives a line, by an amendment or a substitute. */
export function renameIn({ type, data }: BowlingEvent): Rename | undefined {
  if (type === 'BowlerReplaced') return { from: data.bowler, to: data.name };
  return type === 'GameAmended' && data.bowler && data.now.name ? { from: data.bowler, to: data.now.name } : undefined;
}
