import type { Signed } from '../bowling/commands.js';
import type { LeagueRules } from './settings.js';

type Chosen = { readonly [Rule in keyof LeagueRules]?: LeagueRules[Rule] | undefined };

export interface StartLeague extends Chosen {
  readonly type: 'StartLeague';
  readonly name: string;
}

export interface AmendRules extends Chosen, Signed {
  readonly type: 'AmendRules';
  /** The first week under the new rules. Unless given, they reach back to week 1. */
  readonly fromWeek?: number | undefined;
}

/** Adds a bowler to the roster, or changes what is given of one who is there. */
export interface EnterBowler extends Partial<Signed> {
  readonly type: 'EnterBowler';
  readonly bowler: string;
  /** They are not the bowler who has this name already. The league gives them one of their own, such as `Ann (Owls)`. */
  readonly namesake?: boolean;
  /** Null for a substitute. */
  readonly team?: string | null;
  /** The entering average. To change one that was bowled with takes `by` and `reason`. */
  readonly average?: number | null;
  /** How many games that average was made in, to carry them and their pins over. */
  readonly games?: number;
}

/** If a bowler of that name exists, the two are merged. */
export interface RenameBowler extends Signed {
  readonly type: 'RenameBowler';
  readonly bowler: string;
  readonly name: string;
}

/** Makes a name that nobody has yet another way to write a bowler's. `SeparateBowler` undoes it. */
export interface AddSpelling {
  readonly type: 'AddSpelling';
  readonly bowler: string;
  readonly spelling: string;
}

/** Says which of several namesakes is meant when `name` is written for `team`. It moves no game that counts already. */
export interface IdentifyBowler {
  readonly type: 'IdentifyBowler';
  readonly name: string;
  readonly team: string | null;
  readonly bowler: string;
}

/** Two teams on a pair of lanes, or one with a bye. */
export interface Pairing {
  readonly teams: readonly string[];
  /** Such as `3-4`. */
  readonly lanes?: string;
}

/** A round robin that goes on from the weeks before it. It is stored as a `ScheduleWeek` for each week. */
export interface DrawSchedule {
  readonly type: 'DrawSchedule';
  /** How many. One round unless given. */
  readonly weeks?: number;
  /** The week after the last one with results, unless given. */
  readonly firstWeek?: number;
  /** YYYY-MM-DD. Each later week is seven days on. */
  readonly firstDate?: string;
  /** The lowest that the schedule uses, or 1, unless given. */
  readonly firstLane?: number;
}

/** Sets a week's date, or all its pairings, or both. To part teams that have bowled takes `by` and `reason`. */
export interface ScheduleWeek extends Partial<Signed> {
  readonly type: 'ScheduleWeek';
  readonly week: number;
  readonly date?: string | null;
  readonly matches?: readonly Pairing[];
  /** First meets second, and third fourth. Without `matches`, the standings before the week give them. */
  readonly positionRound?: boolean;
  /** The segments' winners meet, for no points. Without `matches`, the standings give them too. */
  readonly rollOff?: boolean;
}

/** Its results stand, and from that week on its opponents have byes. */
export interface WithdrawTeam extends Signed {
  readonly type: 'WithdrawTeam';
  readonly team: string;
  readonly fromWeek: number;
}

/** A new segment starts with this week, in which points start again. */
export interface SplitSeason extends Partial<Signed> {
  readonly type: 'SplitSeason';
  readonly week: number;
  /** Takes that split back. */
  readonly undo?: boolean;
}

/** A ruling on one team's match of one week. */
export interface Ruling extends Signed {
  readonly week: number;
  readonly team: string;
}

export interface ForfeitMatch extends Ruling {
  readonly type: 'ForfeitMatch';
  /** One game of the night, instead of all. */
  readonly game?: number;
  /**
   * After `beforehand` the other team must bowl its averages, and after `afterwards` it takes the points. Unless given,
   * it is afterwards if this team's scores are already in.
   */
  readonly declared?: 'beforehand' | 'afterwards';
}

/** Where a game counts. */
export interface Placement {
  readonly game: string;
  /** Which game of the night it is, from 1. */
  readonly number: number;
  /** Orders a team's line-up. Without it, games are in the order of taking. */
  readonly position?: number;
  /** For which team each line was bowled, by the name that it had in the game. */
  readonly lines: readonly { readonly name: string; readonly team: string | null; readonly vacant?: boolean }[];
}

/** Makes games count in a week. One that counts already is moved there. */
export interface TakeGames {
  readonly type: 'TakeGames';
  readonly week: number;
  readonly games: readonly Placement[];
}

/** In a league whose handicaps stand: the averages that a week was bowled with. The first for each bowler holds. */
export interface PostAverages {
  readonly type: 'PostAverages';
  readonly week: number;
  readonly averages: readonly { readonly bowler: string; readonly average: number }[];
}

/** Puts the league's own copy of a game in the place of the one that it shared with another league. */
export interface CopyGame {
  readonly type: 'CopyGame';
  readonly game: string;
  readonly copy: string;
}

/** What a secretary may send to a league that exists. */
export type LeagueCommand =
  | AmendRules
  | { readonly type: 'EnterTeam'; readonly team: string }
  | ({ readonly type: 'RenameTeam'; readonly team: string; readonly name: string } & Signed)
  | { readonly type: 'RemoveTeam'; readonly team: string }
  | WithdrawTeam
  /** Undoes a withdrawal. The team has matches again once they are drawn. */
  | ({ readonly type: 'ReadmitTeam'; readonly team: string } & Signed)
  | EnterBowler
  | { readonly type: 'RemoveBowler'; readonly bowler: string }
  | RenameBowler
  | AddSpelling
  | IdentifyBowler
  /** Undoes a rename or a merge: the games under this former name are someone's own again. */
  | ({ readonly type: 'SeparateBowler'; readonly bowler: string } & Signed)
  | DrawSchedule
  | ScheduleWeek
  | SplitSeason
  | ({ readonly type: 'PostponeMatch'; readonly until?: string } & Ruling)
  | ForfeitMatch
  /** Lifts a postponement and the team's forfeits, or only its forfeit of one game. */
  | ({ readonly type: 'ReinstateMatch'; readonly game?: number } & Ruling)
  | ({ readonly type: 'AdjustPoints'; readonly points: number } & Ruling)
  | ({ readonly type: 'ReleaseGames'; readonly games: readonly string[] } & Signed);

/** Scorebook writes the last three itself, from what it reads in the games. */
export type AnyLeagueCommand = StartLeague | LeagueCommand | TakeGames | CopyGame | PostAverages;
