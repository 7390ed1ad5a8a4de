import { frameOf, type Frames } from './frame.js';
import { sum } from './scoring.js';
import type { HouseRules } from './settings.js';

/** How often something was made, out of the chances at it. */
type Attempts = readonly [made: number, chances: number];

interface MarkCounts {
  readonly strikes: Attempts;
  readonly spares: Attempts;
  readonly splits: Attempts;
}

/** One bowler's finished game. */
export interface BowledGame extends MarkCounts {
  readonly score: number;
  /** The same for games that were bowled at one sitting. */
  readonly sitting: string;
  readonly gameNumber?: number | null;
}

export interface BowlingRecord {
  readonly games: number;
  readonly pins: number;
  readonly average: number;
  readonly highGame: number;
  /** The best three games in a row at one sitting, if there were three. */
  readonly highSeries: number | null;
  readonly strikes: number;
  readonly spares: number;
  /** Each from 0 to 1, or null where there was no chance. */
  readonly strikeRate: number | null;
  readonly spareRate: number | null;
  readonly splitConversionRate: number | null;
}

const seriesLength = 3;

/** Counts by rack, so a perfect game has twelve chances at a strike. A leave with no ball to follow is no chance. */
export function countMarks(frames: Frames, rules: HouseRules): MarkCounts {
  const deliveries = frames.flatMap((balls, index) => frameOf(balls, index + 1, rules).deliveries);
  const first = deliveries.filter(({ rack }) => rack.fresh);
  const second = deliveries.filter(({ rack }) => !rack.fresh);
  const atSplits = deliveries.filter(({ rack }, index) => !rack.fresh && deliveries[index - 1]?.ball.split);
  return {
    strikes: [first.filter(({ strike }) => strike).length, first.length],
    spares: [second.filter(({ spare }) => spare).length, second.length],
    splits: [atSplits.filter(({ spare }) => spare).length, atSplits.length],
  };
}

/** `games` are in the order of play, and there is at least one. */
export function recordOf(games: readonly BowledGame[]): BowlingRecord {
  const pins = sum(games.map(game => game.score));
  const made = (kind: keyof MarkCounts): number => sum(games.map(game => game[kind][0]));
  const rate = (kind: keyof MarkCounts): number | null => {
    const chances = sum(games.map(game => game[kind][1]));
    return chances === 0 ? null : made(kind) / chances;
  };
  return {
    games: games.length,
    pins,
    average: Math.floor(pins / games.length),
    highGame: games.reduce((high, { score }) => Math.max(high, score), 0),
    highSeries: highSeries(games),
    strikes: made('strikes'),
    spares: made('spares'),
    strikeRate: rate('strikes'),
    spareRate: rate('spares'),
    splitConversionRate: rate('splits'),
  };
}

function highSeries(games: readonly BowledGame[]): number | null {
  const latest = new Map<string, readonly BowledGame[]>();
  let high: number | null = null;
  for (const game of games) {
    const before = latest.get(game.sitting) ?? [];
    const previous = before.at(-1)?.gameNumber;
    const number = game.gameNumber;
    const breaksRow = typeof previous === 'number' && typeof number === 'number' && number !== previous + 1;
    const series = breaksRow ? [game] : [...before, game].slice(-seriesLength);
    latest.set(game.sitting, series);
    if (series.length === seriesLength) high = Math.max(high ?? 0, sum(series.map(({ score }) => score)));
  }
  return high;
}

export function handicapFor(average: number, basis: number, percentage: number): number {
  // Multiplying first keeps it exact: 90 * 0.7 is 62.99999999999999.
  return Math.max(0, Math.floor(((basis - average) * percentage) / 100));
}
