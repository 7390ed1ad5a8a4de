import type { Recorded } from '../../domain/history.js';
import type { Placement } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { bowlerKey, findTeam, type LeagueState } from '../../domain/league/state.js';
import type { GameStep } from './steps.js';

export interface Place {
  readonly week: number;
  readonly placement: Placement;
}

/**
 * Follows which games a league has taken, to rule out cheaply the deeds that cannot have moved a finished match. Nearly
 * all deeds enter the night's scores, and it takes two replays of the season to be sure of any other.
 */
export class Placements {
  readonly #places = new Map<string, Place>();
  readonly #taken = new Map<string, string>();
  readonly #released = new Map<string, string>();
  /** By key, each bowler's last week, and the teams that they bowled for in it. */
  readonly #latest = new Map<string, { readonly week: number; readonly teams: Set<string | null> }>();
  /** Each game of a night that a team has begun. */
  readonly #begun = new Set<string>();
  readonly #weeks = new Set<number>();
  /** The weeks in which a ruling may have ended a match that was not bowled. */
  readonly #ruled = new Set<number>();
  #ruledFrom = Infinity;
  readonly #keys = new Map<string, string>();

  /** Names are compared as the league has them now. A game that it has yet to take has the place that it will get. */
  constructor(
    private readonly state: LeagueState,
    events: readonly Recorded[],
  ) {
    for (const { type, data } of (events as readonly Recorded<LeagueEvent>[]).toReversed())
      if (type === 'GamesTaken')
        for (const each of data.games) this.#places.set(each.game, { week: data.week, placement: each });
  }

  of(game: string): Place | undefined {
    return this.#places.get(game);
  }

  hadTaken({ stream, at }: GameStep): boolean {
    return at >= (this.#taken.get(stream) ?? 'never');
  }

  hadReleased({ stream, at }: GameStep): boolean {
    return at > (this.#released.get(stream) ?? 'never');
  }

  /** Gives the games that the event brings into the league for the first time. */
  add({ type, data }: LeagueEvent, at: string): string[] {
    if (type === 'MatchForfeited') this.#ruled.add(data.week);
    if ('team' in data && 'fromWeek' in data) this.#ruledFrom = Math.min(this.#ruledFrom, Number(data.fromWeek));
    if (type === 'GamesReleased') for (const game of data.games) this.#released.set(game, at);
    if (type === 'GameCopied') {
      const place = this.of(data.game);
      if (place) this.#places.set(data.copy, place);
      this.#released.set(data.game, at);
      this.#taken.set(data.copy, at);
    }
    if (type !== 'GamesTaken') return [];
    const newcomers = data.games.map(({ game }) => game).filter(game => !this.#taken.has(game));
    for (const game of newcomers) this.#taken.set(game, at);
    for (const placement of data.games) this.#place({ week: data.week, placement });
    return newcomers;
  }

  mayMove({ type, data }: LeagueEvent): boolean {
    switch (type) {
      case 'GamesTaken':
        return data.games.some(
          placement => this.#isLate({ week: data.week, placement }) || this.#isBegun(data.week, placement),
        );
      case 'WeekScheduled':
        return data.matches !== undefined && (this.#weeks.has(data.week) || this.#isRuled(data.week));
      case 'BowlerEntered':
        return this.#latest.has(this.#keyOf(data.bowler));
      case 'TeamEntered':
      case 'AveragesPosted':
        return false;
      default:
        return this.#weeks.size + this.#ruled.size > 0;
    }
  }

  /** Whether it splits the season, or joins it again, at a week that the results have reached. */
  regroups({ type, data }: LeagueEvent): boolean {
    if (type !== 'SeasonSplit' && type !== 'SplitRemoved') return false;
    // A split that is taken back on its eve takes a segment from its winner.
    return Math.max(0, ...this.#weeks) >= data.week - Number(type === 'SplitRemoved');
  }

  mayMoveBy(step: GameStep): boolean {
    const place = this.of(step.stream);
    return place !== undefined && this.hadTaken(step) && this.#isLate(place);
  }

  #place({ week, placement }: Place): void {
    this.#places.set(placement.game, { week, placement });
    this.#released.delete(placement.game);
    this.#weeks.add(week);
    for (const { name, team, vacant } of placement.lines) {
      this.#begun.add(this.#gameOf(week, placement, team));
      const latest = this.#latest.get(this.#keyOf(name));
      if (latest?.week === week) latest.teams.add(team);
      else if (!vacant && week > (latest?.week ?? 0))
        this.#latest.set(this.#keyOf(name), { week, teams: new Set([team]) });
    }
  }

  /** Whether the game's scores reach another match than its own, through an average, or a match that a ruling ended. */
  #isLate({ week, placement }: Place): boolean {
    const hasBowledOn = ({ name, team }: Placement['lines'][number]): boolean => {
      const latest = this.#latest.get(this.#keyOf(name));
      if (!latest || latest.week < week) return false;
      return latest.week > week || latest.teams.size > 1 || !latest.teams.has(team);
    };
    return this.#isRuled(week) || placement.lines.some(hasBowledOn);
  }

  #isBegun(week: number, placement: Placement): boolean {
    return (
      this.#taken.has(placement.game) ||
      placement.lines.some(({ team }) => team !== null && this.#begun.has(this.#gameOf(week, placement, team)))
    );
  }

  #isRuled(week: number): boolean {
    return this.#ruled.has(week) || week >= this.#ruledFrom;
  }

  #gameOf(week: number, { number }: Placement, team: string | null): string {
    return `${week} ${number} ${team && findTeam(this.state, team)}`;
  }

  /** A season asks for each name hundreds of times. */
  #keyOf(name: string): string {
    const key = this.#keys.get(name) ?? bowlerKey(this.state, name);
    this.#keys.set(name, key);
    return key;
  }
}
