import type { Signed } from '../bowling/commands.js';
import { eventTypes } from '../decider.js';
import type {
  AddSpelling,
  EnterBowler,
  IdentifyBowler,
  PostAverages,
  Ruling,
  ScheduleWeek,
  TakeGames,
} from './commands.js';
import type { LeagueRules } from './settings.js';

interface Happened<Type, Data> {
  readonly type: Type;
  readonly data: Omit<Data, 'type'>;
}

/** Names are spelt as the league had them at the time. No event holds a score, a handicap or a point that was won. */
export type LeagueEvent =
  | Happened<'LeagueStarted', { readonly name: string; readonly rules: LeagueRules }>
  | Happened<'RulesAmended', { readonly was: Partial<LeagueRules>; readonly now: Partial<LeagueRules> } & Signed>
  | Happened<'TeamEntered', { readonly team: string }>
  | Happened<'TeamRenamed', { readonly team: string; readonly name: string; readonly merged: boolean } & Signed>
  | Happened<'TeamRemoved', { readonly team: string }>
  | Happened<'BowlerEntered', Omit<EnterBowler, 'namesake'>>
  | Happened<'SpellingAdded', AddSpelling>
  | Happened<'BowlerIdentified', IdentifyBowler>
  | Happened<'BowlerRemoved', { readonly bowler: string }>
  | Happened<'BowlerRenamed', { readonly bowler: string; readonly name: string; readonly merged: boolean } & Signed>
  | Happened<'BowlerSeparated', { readonly bowler: string; readonly from: string } & Signed>
  | Happened<'WeekScheduled', ScheduleWeek>
  | Happened<'MatchPostponed', { readonly until?: string } & Ruling>
  | Happened<'MatchForfeited', Ruling>
  | Happened<'MatchReinstated', Ruling>
  | Happened<'PointsAdjusted', { readonly points: number } & Ruling>
  | Happened<'GamesTaken', TakeGames>
  | Happened<'GamesReleased', { readonly games: readonly string[] } & Signed>
  | Happened<'AveragesPosted', PostAverages>;

export const leagueEvents = eventTypes<LeagueEvent>({
  LeagueStarted: true,
  RulesAmended: true,
  TeamEntered: true,
  TeamRenamed: true,
  TeamRemoved: true,
  BowlerEntered: true,
  SpellingAdded: true,
  BowlerIdentified: true,
  BowlerRemoved: true,
  BowlerRenamed: true,
  BowlerSeparated: true,
  WeekScheduled: true,
  MatchPostponed: true,
  MatchForfeited: true,
  MatchReinstated: true,
  PointsAdjusted: true,
  GamesTaken: true,
  GamesReleased: true,
  AveragesPosted: true,
});
