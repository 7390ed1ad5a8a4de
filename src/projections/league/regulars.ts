import type { SeasonWeek } from './season.js';
import type { SeasonBowler } from './tally.js';

/**
 * The teams of those whom nobody entered for one, as in a league that comes from sheets. A team has as many places as
 * its largest line-up. Those that its roster leaves open go to whoever has bowled most for it, and everyone else is a
 * substitute. Once a team has a roster, nobody joins it by standing in after its first night. Without one, it also has
 * all who take turns in it: those who bowled on most of its nights, and on three at least.
 */
export function regularsOf(weeks: readonly SeasonWeek[], bowlers: Iterable<SeasonBowler>): Map<SeasonBowler, string> {
  const entered = new Map<string, number>();
  const others: { bowler: SeasonBowler; team: string; games: number }[] = [];
  for (const bowler of bowlers) {
    const own = bowler.entry?.team;
    const [most] = own === undefined ? [...bowler.gamesFor].sort(([, a], [, b]) => b - a) : [];
    if (own) entered.set(own, (entered.get(own) ?? 0) + 1);
    if (most) others.push({ bowler, team: most[0], games: most[1] });
  }

  const regulars = new Map<SeasonBowler, string>();
  const lineUps = lineUpsOfTeams(others.length > 0 ? weeks : []);
  const filled = new Map(entered);
  for (const { bowler, team } of others.sort((a, b) => b.games - a.games)) {
    const { places = 0, weeks: bowled = new Set<number>() } = lineUps.get(team) ?? {};
    const [firstWeek = 0] = bowled;
    const cameLater = (bowler.nights[0]?.week ?? 0) > firstWeek;
    const hasPlace = (filled.get(team) ?? 0) < places;
    const nights = bowler.nights.filter(({ lines }) => lines.some(line => line.team === team)).length;
    const takesTurns = nights >= 3 && nights > bowled.size / 2;
    if (!(entered.has(team) ? hasPlace && !cameLater : hasPlace || takesTurns)) continue;
    filled.set(team, (filled.get(team) ?? 0) + 1);
    regulars.set(bowler, team);
  }
  return regulars;
}

interface LineUp {
  readonly places: number;
  /** Those in which the team bowled, in order. */
  readonly weeks: Set<number>;
}

function lineUpsOfTeams(weeks: readonly SeasonWeek[]): Map<string | null, LineUp> {
  const lineUps = new Map<string | null, LineUp>();
  for (const { week, lines } of weeks) {
    /** By team, how many lines it has in each game of the night. */
    const sizes = new Map<string | null, number[]>();
    for (const { team, number } of lines) {
      const own = sizes.get(team) ?? [];
      own[number] = (own[number] ?? 0) + 1;
      sizes.set(team, own);
    }
    for (const [team, own] of sizes) {
      const { places = 0, weeks: bowled = new Set<number>() } = lineUps.get(team) ?? {};
      lineUps.set(team, { places: own.reduce((a, b) => Math.max(a, b), places), weeks: bowled.add(week) });
    }
  }
  return lineUps;
}
