import { averageInForce, carriedOver, together, type Average, type Pinfall } from '../../domain/league/averages.js';
import { bowlerKey, bowlerName, rosterOf, rulesIn, weekOf } from '../../domain/league/state.js';
import type { Entry, LeagueState } from '../../domain/league/state.js';
import type { GameRecords } from './game-record.js';
import { countLine, teamOf, type Placed } from './lines.js';
import type { CountedLine } from './view.js';

export interface SeasonBowler {
  id: number | null;
  /** Null for a substitute. */
  team: string | null;
  readonly name: string;
  readonly entry: Entry | undefined;
  readonly nights: Night[];
  /** How many lines they have had for each team. */
  readonly gamesFor: Map<string, number>;
}

/** One bowler's week. */
export interface Night {
  readonly week: number;
  readonly before: Pinfall;
  readonly tonight: { games: number; pins: number };
  /** What the games give. */
  derived: Average;
  /** The average that the night was bowled with, in a league whose handicaps stand. */
  posted: number | undefined;
  readonly lines: CountedLine[];
}

/** A week's lines, before they meet in matches. */
export interface CountedWeek {
  readonly lines: readonly CountedLine[];
  /** In the order of their first lines. `starter` is the name as that line has it, and `name` as the league does. */
  readonly present: readonly { readonly starter: string; readonly name: string; readonly night: Night }[];
}

/** Counts a league's weeks, which must come in order, and keeps each bowler's nights. */
export class Tally {
  /** By key, those on the roster first. */
  readonly bowlers = new Map<string, SeasonBowler>();
  /** By a name in a game. A season asks for each hundreds of times. */
  readonly #found = new Map<string, SeasonBowler>();

  constructor(
    private readonly state: LeagueState,
    private readonly games: GameRecords,
  ) {
    for (const [key, entry] of rosterOf(state)) this.bowlers.set(key, newBowler(bowlerName(state, key), entry));
  }

  count(week: number): CountedWeek {
    const { state, games } = this;
    const { games: placements, posted } = weekOf(state, week);
    const present = new Map<SeasonBowler, CountedWeek['present'][number]>();
    const placed: (Placed & { readonly night: Night | undefined })[] = [];
    for (const placement of placements.values()) {
      const record = games.get(placement.game);
      for (const line of !record || record.abandoned ? [] : record.lines) {
        const { starter } = line;
        const bowler = starter === null ? undefined : this.#bowlerCalled(starter);
        if (starter !== null && bowler && !present.has(bowler))
          present.set(bowler, { starter, name: bowler.name, night: nextNight(bowler, week) });
        const night = bowler && present.get(bowler)?.night;
        if (night && line.kind === 'bowled' && line.finished) {
          night.tonight.games += 1;
          night.tonight.pins += line.score;
        }
        placed.push({ week, placement, line, bowler, night, team: teamOf(state, placement, line, bowler?.entry) });
      }
    }

    for (const [key, average] of posted) {
      const bowler = this.bowlers.get(bowlerKey(state, key));
      const night = bowler && present.get(bowler)?.night;
      if (night) night.posted ??= average;
    }
    for (const [bowler, { night }] of present) night.derived = this.#averageFor(bowler, night);

    const rules = rulesIn(state, week);
    const lines = placed.map(each => {
      const line = countLine(rules, each, each.night ? averageOn(each.night) : null);
      each.night?.lines.push(line);
      return line;
    });
    for (const [bowler, { night }] of present) addNight(bowler, night);
    return { lines, present: [...present.values()] };
  }

  /**
   * The same for a week that was counted before, with the same games under the same rules. Only those who come to it
   * with another pinfall or name are counted again. If nobody does, it gives the week itself.
   */
  recount(known: CountedWeek): CountedWeek {
    const replaced = new Map<CountedLine, CountedLine>();
    const present = known.present.map(each => {
      const bowler = this.#bowlerCalled(each.starter);
      const { week, before, tonight, posted, lines } = each.night;
      const now = pinfallAfter(bowler.nights.at(-1));
      if (bowler.name === each.name && now.games === before.games && now.pins === before.pins) {
        addNight(bowler, each.night);
        return each;
      }
      const night = { ...nextNight(bowler, week), tonight, posted };
      night.derived = this.#averageFor(bowler, night);
      for (const then of lines) {
        const line = countLine(rulesIn(this.state, week), { ...this.#placed(then), bowler }, averageOn(night));
        night.lines.push(line);
        replaced.set(then, line);
      }
      addNight(bowler, night);
      return { ...each, name: bowler.name, night };
    });
    return replaced.size === 0 ? known : { lines: known.lines.map(line => replaced.get(line) ?? line), present };
  }

  #placed({ week, game, line: name, team }: CountedLine): Placed {
    const placement = weekOf(this.state, week).games.get(game);
    const line = this.games.get(game)?.lines.find(each => each.name === name);
    return { week, placement, line, team } as Placed;
  }

  #averageFor({ entry }: SeasonBowler, { week, before, tonight }: Night): Average {
    const all = together(carriedOver(entry), before);
    return averageInForce(rulesIn(this.state, week), entry?.average ?? null, all, tonight);
  }

  /** Finds or adds the bowler whom a name in a game stands for. */
  #bowlerCalled(name: string): SeasonBowler {
    let bowler = this.#found.get(name);
    if (bowler) return bowler;
    const key = bowlerKey(this.state, name);
    bowler = this.bowlers.get(key) ?? newBowler(bowlerName(this.state, name), undefined);
    this.bowlers.set(key, bowler);
    this.#found.set(name, bowler);
    return bowler;
  }
}

export function averageOn({ posted, derived }: Night): number | null {
  return posted ?? derived.average;
}

export function pinfallAfter(night: Night | undefined): Pinfall {
  if (!night) return { games: 0, pins: 0 };
  return { games: night.before.games + night.tonight.games, pins: night.before.pins + night.tonight.pins };
}

function newBowler(name: string, entry: Entry | undefined): SeasonBowler {
  return { id: null, team: entry?.team ?? null, name, entry, nights: [], gamesFor: new Map() };
}

function nextNight({ nights }: SeasonBowler, week: number): Night {
  const [before, derived] = [pinfallAfter(nights.at(-1)), { from: 'none', average: null } as const];
  return { week, before, tonight: { games: 0, pins: 0 }, derived, posted: undefined, lines: [] };
}

function addNight({ nights, gamesFor }: SeasonBowler, night: Night): void {
  nights.push(night);
  for (const { team } of night.lines) if (team) gamesFor.set(team, (gamesFor.get(team) ?? 0) + 1);
}
