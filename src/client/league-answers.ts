import type { ImportReport } from '../files/import-report.js';
import type { LeagueOutcome } from '../operations/leagues/service.js';
import type { BowlerRecord, LeagueAmendment, LeagueChange, LeagueSummary } from '../projections/league/view.js';
import type { LeagueTable, LineUps, Protest } from '../projections/league/view.js';

/** What the routes of leagues answer with. */
export interface LeagueAnswers {
  LeagueTable: LeagueTable;
  BowlerRecord: BowlerRecord;
  LineUps: LineUps;
  LeagueList: { leagues: readonly LeagueSummary[] };
  /** `token` is the secretary's. */
  LeagueStarted: { name: string; stream: string; token: string };
  LeagueOutcome: LeagueOutcome;
  /** `changes` are the figures that it changed, or in a dry run would change. */
  LeagueImport: ImportReport & { changes: readonly LeagueChange[] };
  LeagueChanges: { changes: readonly LeagueChange[] };
  LeagueRecord: { protests: readonly Protest[]; amendments: readonly LeagueAmendment[] };
  LeagueGames: { games: readonly string[] };
  LeagueOfGame: { league: { name: string; week: number } | null };
  LeagueToken: { token: string };
  /** `token` is the host's. */
  LaneGameOpened: { game: string; token: string };
}
