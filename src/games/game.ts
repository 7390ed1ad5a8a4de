import type { Examiner } from '../audit/report.js';
import type { Rulebook } from '../commands/rulebook.js';
import type { Event } from '../domain/decider.js';
import type { GameChange, Rename } from '../projections/changes.js';
import type { GameView, Projection } from '../projections/projection.js';
import type { SeriesRules } from './series/rules.js';

/** One kind of game under one version of its rules: all that the handler, the reader and the audit know of it. */
export interface Game extends Rulebook, Omit<Projection, 'decider'>, Examiner {
  readonly category: 'game';
  /** What differs between two views, but for the disputes and the status. */
  changes(before: GameView, after: GameView, renames: readonly Rename[]): GameChange[];
  /** For a game in which a player's name can change. */
  renameIn?(event: Event): Rename | undefined;
  readonly series: SeriesRules;
}
