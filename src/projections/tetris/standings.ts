import { createdOn, type Particulars } from '../game-summary.js';
import { rankedModeOf } from './modes.js';
import { leadersOf, tetrisRound } from './round.js';
import type { TetrisView } from './view.js';

/** A player's quickest finish in a sprint, or highest score in any other mode. */
export interface PersonalBest {
  readonly mode: string;
  readonly game: string;
  /** YYYY-MM-DD, in UTC. */
  readonly date: string;
  readonly score: number;
  readonly lines: number;
  /** Null unless the mode is a sprint. */
  readonly finishedMs: number | null;
  /** There if the run was paused, too fast or backdated, which its `mode` then says. */
  readonly apart?: true;
}

export interface PlayerStanding {
  readonly name: string;
  readonly matches: number;
  readonly wins: number;
  /** In any mode. */
  readonly bestScore: number;
  readonly lines: number;
  /** One for each mode, in the order of the modes' names. */
  readonly bests: readonly PersonalBest[];
}

export interface TetrisResult extends Omit<PersonalBest, 'mode' | 'date'> {
  readonly kind: 'tetris';
  /** Null for what is nobody's best, such as a sprint that was not finished. */
  readonly mode: string | null;
  readonly createdAt: string;
  readonly won: boolean;
}

export function summariseMatch(view: TetrisView): Particulars {
  const leaders = leadersOf(view);
  const players = view.players.map(({ name, score, finishedMs }) => ({
    name,
    score,
    ...(finishedMs !== null && { finishedMs }),
  }));
  const winners = leaders.length > 0 ? leaders : undefined;
  return { date: createdOn(view), place: view.place, players, winners, startedAt: view.startedAt };
}

export function matchResults(view: TetrisView): [name: string, TetrisResult][] {
  const { game, createdAt } = view;
  const round = tetrisRound(view);
  return view.players.map(player => {
    const { name, score, lines, finishedMs, caveats } = player;
    const mode = rankedModeOf(view, player);
    const apart = caveats.length > 0 ? ({ apart: true } as const) : {};
    const won = round.winners.includes(name);
    const result: TetrisResult = { kind: 'tetris', game, createdAt, mode, score, lines, finishedMs, won, ...apart };
    return [name, result];
  });
}

export function playerStanding(name: string, matches: readonly TetrisResult[]): PlayerStanding {
  return {
    name,
    matches: matches.length,
    wins: matches.filter(({ won }) => won).length,
    bestScore: matches.reduce((best, { score }) => Math.max(best, score), 0),
    lines: matches.reduce((sum, { lines }) => sum + lines, 0),
    bests: bestsOf(matches),
  };
}

function bestsOf(matches: readonly TetrisResult[]): PersonalBest[] {
  const bests = new Map<string, TetrisResult>();
  for (const match of matches) {
    if (match.mode === null) continue;
    const best = bests.get(match.mode);
    if (!best || beats(match, best)) bests.set(match.mode, match);
  }
  return [...bests]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([mode, { game, createdAt, score, lines, finishedMs, apart }]) => {
      return { mode, game, date: createdAt.slice(0, 10), score, lines, finishedMs, ...(apart && { apart }) };
    });
}

/** Of two equal results, the earlier is the best. */
function beats(match: TetrisResult, best: TetrisResult): boolean {
  const lead = match.finishedMs === null ? match.score - best.score : (best.finishedMs ?? 0) - match.finishedMs;
  return lead === 0 ? match.createdAt + match.game < best.createdAt + best.game : lead > 0;
}
