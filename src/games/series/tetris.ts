import type { HostMatch } from '../../domain/tetris/commands.js';
import { lookAlike } from '../../domain/names.js';
import { sha256 } from '../../history/chain.js';
import { entrantsOf, tetrisRound, wasStarted } from '../../projections/tetris/round.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import type { SeriesRules } from './rules.js';

export const tetrisSeries: SeriesRules<TetrisView> = {
  rankedBy: 'wins',
  round: tetrisRound,
  opener: rematchOf,
  seating: {
    invited: ({ invited = [] }: HostMatch) => invited,
    entrantIn: ({ players, absent, invited }, seat) =>
      players.find(player => player.seat === seat)?.name ?? absent.find(name => name === invited[seat - 1]),
    isGone,
    join: ({ awaited }, player) => (awaited.includes(player) ? { type: 'JoinMatch', player } : undefined),
  },
};

function isGone(view: TetrisView, name: string): boolean {
  const player = view.players.find(each => each.name === name);
  // Nobody has missed a lobby that was abandoned.
  return player ? view.pauseOnDisconnect && player.disconnected : view.ending !== null || wasStarted(view);
}

export function rematchOf(view: TetrisView): HostMatch {
  const names = entrantsOf(view);
  const { rules, width, height, garbage, countdownMs, seed } = view;
  return {
    type: 'HostMatch',
    players: seatsAfter(view, names.length),
    // Version 1 allowed names that look alike. Only the first is invited, and the other's seat stays open.
    invited: names.filter((name, index) => !names.slice(0, index).some(other => lookAlike(name, other))),
    rules,
    width,
    height,
    garbage,
    countdownMs,
    tickMs: view.tickMs ?? undefined,
    lockDelayMs: view.lockDelayMs ?? undefined,
    timeLimitMs: view.timeLimitMs ?? undefined,
    lineGoal: view.lineGoal ?? undefined,
    level: view.level ?? undefined,
    firstTo: view.firstTo ?? undefined,
    // Each round gets other stones, yet two sets with one seed get the same, round for round.
    seed: seed === null ? undefined : sha256(JSON.stringify(seed)).slice(0, 16),
    title: view.title ?? undefined,
    league: view.league ?? undefined,
    place: view.place ?? undefined,
    pauseOnDisconnect: view.pauseOnDisconnect || undefined,
  };
}

/** A seat that stayed free is given up, unless nobody has played yet, or a set would be left without an opponent. */
function seatsAfter(view: TetrisView, entrants: number): number {
  return wasStarted(view) && (entrants > 1 || view.firstTo === null) ? entrants : view.seats;
}
