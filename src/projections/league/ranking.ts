import { sum } from '../../domain/bowling/scoring.js';
import { rulesIn, type LeagueState } from '../../domain/league/state.js';
import type { SeasonWeek } from './season.js';
import type { Adjustment, TeamRow } from './view.js';

export type Standing = Omit<TeamRow, 'roster' | 'weeks' | 'withdrawnFrom'>;

type Totals = { -readonly [Field in keyof Omit<Standing, 'rank'>]: Standing[Field] };

/** The teams' points and pins over the weeks that are added to it. */
export class Ranking {
  readonly #totals: Map<string | null, Totals>;
  /** What each team has won from each opponent. */
  readonly #against = new Map<string, Map<string | undefined, number>>();

  constructor(
    private readonly state: LeagueState,
    teams: readonly string[] = state.teams,
  ) {
    const none = { points: 0, pointsLost: 0, pointsUnearned: 0, pins: 0, pinsWithHandicap: 0 };
    this.#totals = new Map(teams.map(name => [name, { name, ...none }]));
  }

  add({ round, lines, matches }: SeasonWeek): void {
    if (round === 'roll-off') return;
    for (const { team, finished, forfeited, score, handicap } of lines) {
      const totals = this.#totals.get(team);
      if (!totals || !finished || forfeited) continue;
      totals.pins += score;
      totals.pinsWithHandicap += score + handicap;
    }
    for (const { teams, sides } of matches) {
      for (const [side, { team, points, pointsLost, pointsUnearned }] of sides.entries()) {
        const totals = this.#totals.get(team);
        if (!totals) continue;
        totals.points += points;
        totals.pointsLost += pointsLost;
        totals.pointsUnearned += pointsUnearned;
        const against = this.#against.get(team) ?? new Map<string | undefined, number>();
        const opponent = teams[1 - side];
        this.#against.set(team, against.set(opponent, (against.get(opponent) ?? 0) + points));
      }
    }
  }

  adjust({ team, points }: Adjustment): void {
    const totals = this.#totals.get(team);
    if (totals) totals.points += points;
  }

  /** The leader first, by the tie-break of that week. Teams that it does not part share a rank. */
  after(week: number): Standing[] {
    const { tieBreak } = rulesIn(this.state, week);
    const all = [...this.#totals.values()];
    const tieBreakOf = ({ name, points, pinsWithHandicap }: Totals): number => {
      if (tieBreak !== 'head-to-head') return tieBreak === 'pins' ? pinsWithHandicap : 0;
      const level = all.filter(other => other.points === points);
      return sum(level.map(other => this.#against.get(name)?.get(other.name) ?? 0));
    };
    const rows = all.map(totals => ({ totals, second: tieBreakOf(totals) }));
    const order = (a: (typeof rows)[number], b: (typeof rows)[number]): number =>
      b.totals.points - a.totals.points || b.second - a.second;
    rows.sort(order);
    return rows.map(row => {
      const { name, ...totals } = row.totals;
      return { name, rank: rows.findIndex(other => order(other, row) === 0) + 1, ...totals };
    });
  }
}
