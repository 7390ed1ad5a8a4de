import type { ImportReport } from '../files/import-report.js';
import type { Access } from '../client/access.js';
import type { AuditReport, JointReceipt, Receipt } from '../audit/report.js';
import type { LeagueAnswers } from '../client/league-answers.js';
import type { Recorded } from '../domain/history.js';
import type { BowlingView } from '../projections/bowling/view.js';
import type { GameSummary } from '../projections/catalogue.js';
import type { PlainView } from '../projections/plain.js';
import type { Series } from '../projections/series/series.js';
import type { Standings } from '../projections/standings.js';
import type { SheetReading } from '../files/sheets/options.js';
import type { TetrisView } from '../projections/tetris/view.js';
import type { Invitation } from './invitations.js';

/** What routes answer with, by name. The build turns these types and their comments into OpenAPI schemas. */
export interface Answers extends LeagueAnswers {
  View: BowlingView | TetrisView;
  PlainView: PlainView;
  Sent: { game: string; revision: number; events: readonly Recorded[]; token?: string };
  Log: { events: readonly (Recorded & { sentence: string })[] };
  /** `next` is the next page's `after`. */
  GamePage: { games: readonly GameSummary[]; next: string | null };
  Invitations: { invitations: readonly Invitation[] };
  Standings: Standings;
  Series: Series;
  NextGame: { game: string; token: string };
  Access: Access;
  AuditReport: AuditReport;
  ImportReport: ImportReport;
  SheetReading: SheetReading;
  Receipt: Receipt;
  JointReceipt: JointReceipt;
  PublicKey: { key: string };
  ServerAddress: { shareUrl: string | null };
  Health: { status: 'ok' };
  Description: object;
  Problem: { title: string; status: number; code: string; detail: string };
}
