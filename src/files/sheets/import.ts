import type { Imported, ImportOptions } from '../import-report.js';
import { isSkipped, type Skipped } from '../../audit/report.js';
import { title } from '../../commands/fields.js';
import { explain } from '../../commands/parse.js';
import type { Author } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { claimUnchanged, isDefinite, match } from './matching.js';
import type { ImportTarget } from './ports.js';
import type { SheetGame } from './reading/game.js';
import { openSheet, type Sheet, type SheetRow } from './reading/sheet.js';
import { digest, StoredGames, type OwnGames } from './stored-games.js';
import { contentOf } from './stored-line.js';
import { SheetWriter } from './writer.js';

type Result = Imported | Skipped;

/** What a league narrows an import to: its own rows, and the stored games that it knows. */
interface Scope {
  readonly sheet: Sheet;
  readonly games: OwnGames;
}

/** Rows that are sent together, and so share a commit. */
const batchSize = 256;
const namesLookedUp = 20;

/**
 * Stores a sheet's games. A row that is plainly new, or is stored unchanged, is dealt with at once. The others may be
 * changed versions of stored games. They wait until the end, when it is known which stored games no row has matched.
 */
export async function* importSheet(
  services: ImportTarget,
  input: Input,
  options: ImportOptions,
  author: Author,
  scope?: Scope,
): AsyncIterable<Result> {
  const league = title.optional().safeParse(options.league);
  if (!league.success)
    throw new ScorebookError('sheet.invalid-league', `The league ${explain(title, options.league)}.`);
  async function areStored(rows: readonly SheetGame[]): Promise<boolean> {
    const stored = new StoredGames(services.queries);
    await stored.load(rows.map(({ identity }) => identity));
    return rows.length > 0 && rows.every(row => claimUnchanged(row, stored));
  }
  async function areBowlers(rows: readonly SheetGame[]): Promise<boolean> {
    const names = [...new Set(rows.map(({ bowler }) => bowler.name))].slice(0, namesLookedUp);
    let known = 0;
    for (const name of (await services.queries.hasGames()) ? names : [])
      known += (await services.queries.list({ kind: 'bowling', name, limit: 1 })).length;
    return known * 2 > names.length;
  }
  const sheet = scope?.sheet ?? (await openSheet(input, { ...options, areStored, areBowlers }, league.data));
  options.onReading?.(sheet.reading);
  const games = new StoredGames(services.queries, scope?.games);
  const writer = new SheetWriter(services, games, options, author);
  if (await services.queries.hasGames()) await games.index();

  const seen = new Set<string>();
  let done = 0;
  async function decide(row: SheetRow): Promise<Result | SheetGame> {
    if (isSkipped(row)) return row;
    if ('fault' in row)
      return { outcome: 'refused', line: row.line, message: row.fault.message, warnings: row.warnings };
    if (isRepeat(row, seen))
      return { line: row.line, reason: 'This row repeats an earlier one: the same bowler, game and score.' };
    const stored = claimUnchanged(row, games);
    // Lets the rest of the batch claim its games first.
    await Promise.resolve();
    return stored || !games.mayHold(row) ? writer.write(row, { stored }) : row;
  }

  // Once one row waits, all later results wait behind it, so that they come in the sheet's order.
  const waiting: (Result | SheetGame)[] = [];
  for await (const batch of batches(sheet.rows())) {
    await games.load(batch.flatMap(row => (isSheetGame(row) ? [row.identity, ...row.vaguer] : [])));
    for (const result of await Promise.all(batch.map(decide))) {
      if (!isSheetGame(result)) options.onProgress?.(++done);
      if (waiting.length > 0 || isSheetGame(result)) waiting.push(result);
      else yield result;
    }
  }

  const matches = await match(waiting.filter(isSheetGame), games);
  const settle = (row: SheetGame): Promise<Result> =>
    writer.write(row, matches.get(row)).finally(() => options.onProgress?.(++done));
  for await (const batch of batches(waiting))
    yield* await Promise.all(batch.map(async row => (isSheetGame(row) ? settle(row) : row)));
}

/** Whether the row repeats one of those `seen`. If not, it is added to them. */
function isRepeat(row: SheetGame, seen: Set<string>): boolean {
  const { identity, settings, bowler, night, frames } = row;
  // A week may hold two nights, and one total may well come twice.
  const mayRecur = !settings.playedOn && !row.exportedFrom && !night && frames.length === 0;
  if (!isDefinite(row) || mayRecur) return false;
  const whole = [identity, settings.playedOn, settings.league, settings.set, bowler.teamName, night?.scores];
  const key = digest(JSON.stringify(whole) + contentOf(row));
  if (seen.has(key)) return true;
  seen.add(key);
  return false;
}

function isSheetGame(row: SheetRow | Result): row is SheetGame {
  return 'identity' in row;
}

async function* batches<Item>(items: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item[]> {
  const batch: Item[] = [];
  for await (const item of items) {
    batch.push(item);
    if (batch.length === batchSize) yield batch.splice(0);
  }
  yield batch;
}
