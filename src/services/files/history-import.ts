import { prove } from '../../audit/history.js';
import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseHistories, type FiledHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import type { StreamType } from '../../games/stream-types.js';
import type { EventStore } from '../../store/event-store.js';
import { inPages } from '../../runtime/yielding.js';
import type { Imported } from '../../files/import-report.js';

const gamesAtOnce = 64;
const chunkSize = 250_000;

/** Stores a file's histories with their ids and hashes. The whole file is proved first, so a bad one stores nothing. */
export async function* importHistories(
  games: readonly StreamType[],
  store: Pick<EventStore, 'read' | 'append'>,
  input: Input,
): AsyncIterable<Imported> {
  for await (const history of parseHistories(input)) {
    const [finding] = (await prove(games, inPages(history))).findings;
    if (finding) {
      const message = `${input.name} was not imported: game ${history.game} fails the ${finding.check} check. ${finding.message} ${finding.detail}`;
      throw new ScorebookError('import.unsound', message);
    }
  }

  let batch: FiledHistory[] = [];
  let size = 0;
  const flush = (): Promise<Imported[]> => Promise.all(batch.map(history => storeHistory(store, history)));
  for await (const history of parseHistories(input)) {
    // Two versions of a game are stored in the file's order.
    if (batch.some(({ game }) => game === history.game)) {
      yield* await flush();
      [batch, size] = [[], 0];
    }
    batch.push(history);
    size += history.lines.length;
    if (batch.length < gamesAtOnce && size < 10_000) continue;
    yield* await flush();
    [batch, size] = [[], 0];
  }
  yield* await flush();
}

/**
 * Appends what the store lacks of lines that begin at the revision `first`. Every chunk is whole commands, so an import
 * that is cut off can be run again.
 */
export async function storeHistory(
  store: Pick<EventStore, 'read' | 'append'>,
  { game, lines }: FiledHistory,
  first = 0,
): Promise<Imported> {
  let outcome: Imported['outcome'] = 'unchanged';
  let next = 0;
  while (next < lines.length) {
    for await (const page of store.read(game, first + next)) {
      const parting = page.findIndex((line, index) => line !== (lines[next + index] ?? line));
      if (parting >= 0) {
        const message = `This history differs from the stored game ${game} at revision ${first + next + parting}.`;
        return { outcome: 'refused', game, message, warnings: [] };
      }
      next += page.length;
      if (next >= lines.length) break;
    }
    while (next < lines.length) {
      const chunk = lines.slice(next, chunkEnd(lines, next));
      if ((await store.append(game, first + next, chunk)) === 'conflict') break;
      if (outcome === 'unchanged') outcome = first + next === 0 ? 'added' : 'updated';
      next += chunk.length;
    }
  }
  return { outcome, game, warnings: [] };
}

function chunkEnd(lines: readonly string[], start: number): number {
  let size = 0;
  for (let end = start; end < lines.length; end++) {
    const line = lines[end] ?? '';
    if (size > chunkSize && (JSON.parse(line) as Recorded).command) return end;
    size += line.length;
  }
  return lines.length;
}
