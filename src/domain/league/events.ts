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
import type { ForfeitMatch, SplitSeason, WithdrawTeam } from './commands.js';
import type { LeagueRules } from './settings.js';
import type { Round } from './state.js';

interface Happened<Type, Data> {
  readonly type: Type;
  readonly data: Omit<Data, 'type'>;
}

/** Names are spelt as the league had them at the time. No event holds a score, a handicap or a point that was won. */
export type LeagueEvent =
  | Happened<'LeagueStarted', { readonly name: string; readonly rules: Partial<LeagueRules> }>
  | Happened<
      'RulesAmended',
      { readonly was: Partial<LeagueRules>; readonly now: Partial<LeagueRules>; readonly fromWeek?: number } & Signed
    >
  | Happened<'TeamEntered', { readonly team: string }>
  | Happened<'TeamRenamed', { readonly team: string; readonly name: string; readonly merged: boolean } & Signed>
  | Happened<'TeamRemoved', { readonly team: string }>
  | Happened<'BowlerEntered', Omit<EnterBowler, 'namesake'>>
  | Happened<'SpellingAdded', AddSpelling>
  | Happened<'BowlerIdentified', IdentifyBowler>
  | Happened<'TeamWithdrawn', WithdrawTeam>
  | Happened<'TeamReadmitted', { readonly team: string } & Signed>
  | Happened<'BowlerRemoved', { readonly bowler: string }>
  | Happened<'BowlerRenamed', { readonly bowler: string; readonly name: string; readonly merged: boolean } & Signed>
  | Happened<'BowlerSeparated', { readonly bowler: string; readonly from: string } & Signed>
  | Happened<
      'WeekScheduled',
      Omit<ScheduleWeek, 'positionRound' | 'rollOff'> & { readonly round?: Round | null; readonly waiting?: true }
    >
  | Happened<'SeasonSplit', Omit<SplitSeason, 'undo'>>
  | Happened<'SplitRemoved', Omit<SplitSeason, 'undo'>>
  | Happened<'MatchPostponed', { readonly until?: string } & Ruling>
  | Happened<'MatchForfeited', ForfeitMatch>
  | Happened<'MatchReinstated', { readonly game?: number } & Ruling>
  | Happened<'PointsAdjusted', { readonly points: number } & Ruling>
  | Happened<'GamesTaken', TakeGames>
  | Happened<'GameCopied', { readonly game: string; readonly copy: string }>
  | Happened<'GamesReleased', { readonly games: readonly string[] } & Signed>
  | Happened<'AveragesPosted', PostAverages>;

export const leagueEvents = eventTypes<LeagueEvent>({
  LeagueStarted: true,
  RulesAmended: true,
  TeamEntered: true,
  TeamRenamed: true,
  TeamRemoved: true,
  TeamWithdrawn: true,
  TeamReadmitted: true,
  BowlerEntered: true,
  SpellingAdded: true,
  BowlerIdentified: true,
  BowlerRemoved: true,
  BowlerRenamed: true,
  BowlerSeparated: true,
  WeekScheduled: true,
  SeasonSplit: true,
  SplitRemoved: true,
  MatchPostponed: true,
  MatchForfeited: true,
  MatchReinstated: true,
  PointsAdjusted: true,
  GamesTaken: true,
  GameCopied: true,
  GamesReleased: true,
  AveragesPosted: true,
});
