import { rulesIn, type LeagueState } from '../../domain/league/state.js';
import { pinsOf } from './contests.js';
import { gamesOfTeams } from './matches.js';
import type { SeasonWeek } from './season.js';
import type { Night } from './tally.js';
import type { CountedLine, High, Highs } from './view.js';

/** One bowler's or team's best of each kind. Of equal scores the earlier is kept. */
export type Bests = Partial<Record<keyof Highs, High>>;

const shown = 3;
const seriesLength = 3;

export function counts({ kind, finished }: CountedLine): boolean {
  return kind === 'bowled' && finished;
}

/** A personal series is three games in a row for one team, or the whole night where that is shorter. */
export function bestsOfBowler(state: LeagueState, name: string, nights: readonly Night[]): Bests {
  const bests: Bests = {};
  for (const { week, lines } of nights) {
    const length = Math.min(seriesLength, rulesIn(state, week).games);
    for (const first of lines) {
      if (!counts(first)) continue;
      offer(bests, 'game', name, week, [first]);
      const series = lines.filter(
        each =>
          each.number >= first.number &&
          each.number < first.number + length &&
          each.team === first.team &&
          counts(each),
      );
      if (series.length === length) offer(bests, 'series', name, week, series);
    }
  }
  return bests;
}

export function bestsOfTeams(state: LeagueState, weeks: readonly SeasonWeek[]): Bests[] {
  const teams = new Map<string, Bests>();
  for (const { week, lines } of weeks) {
    for (const [team, games] of gamesOfTeams(rulesIn(state, week), lines)) {
      const bests = teams.get(team) ?? {};
      teams.set(team, bests);
      for (const game of games) if (isComplete(game)) offer(bests, 'game', team, week, game);
      if (games.every(isComplete)) offer(bests, 'series', team, week, ([] as CountedLine[]).concat(...games));
    }
  }
  return [...teams.values()];
}

function isComplete(lines: readonly CountedLine[]): boolean {
  return lines.length > 0 && lines.every(({ finished, forfeited }) => finished && !forfeited);
}

const withHandicap = { game: 'gameWithHandicap', series: 'seriesWithHandicap' } as const;

function offer(bests: Bests, kind: 'game' | 'series', name: string, week: number, lines: readonly CountedLine[]): void {
  const { pins, pinsWithHandicap } = pinsOf(lines);
  if (pins > (bests[kind]?.score ?? -1)) bests[kind] = { name, week, score: pins };
  if (pinsWithHandicap > (bests[withHandicap[kind]]?.score ?? -Infinity))
    bests[withHandicap[kind]] = { name, week, score: pinsWithHandicap };
}

export function highsOf(all: readonly Bests[]): Highs {
  const best = (kind: keyof Highs): High[] =>
    all
      .flatMap(bests => bests[kind] ?? [])
      .sort((a, b) => b.score - a.score || a.week - b.week)
      .slice(0, shown);
  return {
    game: best('game'),
    series: best('series'),
    gameWithHandicap: best('gameWithHandicap'),
    seriesWithHandicap: best('seriesWithHandicap'),
  };
}

export const highKinds = [
  ['game', 'game'],
  ['series', 'series'],
  ['gameWithHandicap', 'game with handicap'],
  ['seriesWithHandicap', 'series with handicap'],
] as const;
