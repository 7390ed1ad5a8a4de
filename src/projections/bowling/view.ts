import type { Ball, Frame, Frames, Rack } from '../../domain/bowling/frame.js';
import { markOf } from '../../domain/bowling/notation.js';
import { sum } from '../../domain/bowling/scoring.js';
import type { Bowler, BowlerDetails, BowlingSettings } from '../../domain/bowling/settings.js';
import type { GameView } from '../projection.js';

/** What a ball's box shows. */
export interface BoxView {
  /** `X`, `/`, `-`, `F` or a digit. */
  readonly mark: string;
  /** The ball as recorded, with its real pinfall, leave, foul and split. `CorrectFrame` takes it as it is. */
  readonly ball: Ball;
}

export interface FrameView {
  /** On a line that a substitute took over, whoever rolled its first ball. */
  readonly bowler?: string;
  /** What each ball scores: 0 for a foul, 10 for a no-tap strike. */
  readonly balls: readonly number[];
  readonly marks: string;
  readonly boxes: readonly BoxView[];
  /** How its first rack went. */
  readonly strike: boolean;
  readonly spare: boolean;
  readonly split: boolean;
  /** Its pins and its bonus so far. */
  readonly score: number;
  /** The running total, or null until the frame is settled. */
  readonly total: number | null;
  /** Such as `strike 10 + 7 + 2 = 19`. */
  readonly arithmetic: string;
  readonly corrected: boolean;
}

export interface BowlerView extends Bowler, BowlerDetails {
  /** The bowler left with the line begun. Its recorded total, if it has one, is its score. */
  readonly withdrawn: boolean;
  /** Those who bowled part of the line before its present bowler. */
  readonly replaced: readonly string[];
  /** It is one person's own game, and counts in their average: not absent, vacant, shared or left unfinished. */
  readonly personal: boolean;
  /** The frames that are begun. */
  readonly frames: readonly FrameView[];
  readonly finishedFrames: number;
  readonly scoredFrames: number;
  readonly gameOver: boolean;
  /** Pins and every bonus ball so far. */
  readonly score: number;
  /** Pins and only those bonuses that are complete. */
  readonly confirmedScore: number;
  readonly maximum: number;
  /** An absent or vacant line has its handicap only once it is given a score. */
  readonly scoreWithHandicap: number;
  /** The total and running totals as they were written down, right or wrong. */
  readonly recordedTotal: number | null;
  readonly recordedTotals: readonly (number | null)[] | null;
  /** The line has no balls, and its recorded total is its score. */
  readonly totalOnly: boolean;
  /** What this bowler's next ball would be rolled at, in or out of turn. */
  readonly rack: Rack | null;
}

export interface BowlingView extends GameView, BowlingSettings {
  readonly kind: 'bowling';
  readonly up: { readonly bowler: string; readonly frame: number; readonly ball: number } | null;
  /** The rack of whoever is up. */
  readonly rack: Rack | null;
  /** The fields of the `CorrectFrame` that takes back the latest ball. */
  readonly undo: { readonly bowler: string; readonly frame: number; readonly balls: readonly Ball[] } | null;
  readonly bowlers: readonly BowlerView[];
}

export function boxesOf({ deliveries }: Frame): BoxView[] {
  return deliveries.map(each => ({ mark: markOf(each), ball: each.ball }));
}

/** A bowler's balls as they were recorded, in the shape that the rules take. */
export function framesOf({ frames }: BowlerView): Frames {
  return frames.map(({ boxes }) => boxes.map(({ ball }) => ball));
}

export function hasHandicaps({ bowlers }: BowlingView): boolean {
  return bowlers.some(({ handicap }) => handicap > 0);
}

/** What each team's lines come to, in playing order. */
export function teamTotals({ bowlers }: BowlingView): { name: string; score: number; scoreWithHandicap: number }[] {
  return [...new Set(bowlers.flatMap(({ teamName }) => teamName ?? []))].map(name => {
    const lines = bowlers.filter(({ teamName }) => teamName === name);
    return {
      name,
      score: sum(lines.map(line => line.score)),
      scoreWithHandicap: sum(lines.map(line => line.scoreWithHandicap)),
    };
  });
}
