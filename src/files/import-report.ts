import { isSkipped, type Skipped } from '../audit/report.js';
import type { LeagueChange } from '../projections/league/view.js';
import type { SheetOptions, SheetReading } from './sheets/options.js';

export interface ImportOptions extends SheetOptions {
  /** The league of a sheet's games. A history keeps its own. */
  readonly league?: string | undefined;
  /** Records a sheet's changed rows as corrections, instead of only reporting them. */
  readonly update?: boolean;
  /** Reports what an import would do, and stores nothing. */
  readonly dryRun?: boolean | undefined;
  /** Called once for a sheet, before any of it is stored. */
  readonly onReading?: ((reading: SheetReading) => void) | undefined;
  /** Called once a league has taken a sheet, with what that changes in its tables. */
  readonly onChanges?: ((changes: readonly LeagueChange[]) => void) | undefined;
  /** Called as the import goes on, with the number of games and rows dealt with so far. */
  readonly onProgress?: (done: number) => void;
}

/** What became of one game of a history, or one row of a sheet. */
export interface Imported {
  /**
   * `added` is a new game, and `unchanged` one that was there. `updated` is a history that went further, or a changed
   * row recorded as corrections. `changed` is such a row left as it was. `refused` stored nothing.
   */
  readonly outcome: 'added' | 'unchanged' | 'updated' | 'changed' | 'refused';
  readonly game?: string;
  readonly line?: number;
  /** What changed, or why it was refused. */
  readonly message?: string;
  readonly warnings: readonly string[];
}

export interface ImportReport {
  /** Whether the store now agrees with the file: nothing was `refused` or left `changed`. */
  readonly ok: boolean;
  readonly games: readonly Imported[];
  readonly skipped: readonly Skipped[];
  /** How a sheet was understood. */
  readonly sheet?: SheetReading;
  /** If a league took the sheet, the figures that it changed, or in a dry run would change. */
  readonly changes?: readonly LeagueChange[];
}

export function agrees({ outcome }: Imported): boolean {
  return outcome !== 'refused' && outcome !== 'changed';
}

export async function gatherImport(results: AsyncIterable<Imported | Skipped>): Promise<ImportReport> {
  const games: Imported[] = [];
  const skipped: Skipped[] = [];
  for await (const result of results) {
    if (isSkipped(result)) skipped.push(result);
    else games.push(result);
  }
  return { ok: games.every(agrees), games, skipped };
}

/** What a person should be told of one result. */
export function remarksOn(result: Imported | Skipped): string[] {
  if (isSkipped(result)) return [`Line ${result.line} skipped: ${result.reason}`];
  const { line, game, outcome, message, warnings } = result;
  const place = line === undefined ? `Game ${game}` : `Line ${line}`;
  return [
    ...(message === undefined ? [] : [`${place} ${outcome}: ${message}`]),
    ...warnings.map(warning => `${place} warning: ${warning}`),
  ];
}
