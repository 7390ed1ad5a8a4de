import { ScorebookError } from '../../errors/scorebook-error.js';
import type { PlacedCheckpoint } from '../../files/backup/format.js';
import { checkBackup, soundPages, type CheckedBackup, type NumberedLine } from '../../files/backup/read.js';
import { openInput, type Input } from '../../io/source.js';
import { start } from '../../projections/feed/feed.js';
import type { EventStore } from '../../store/event-store.js';
import { restoringMark } from '../../store/failures.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import type { KeyRing } from '../access/keys.js';
import { parseCheckpoint } from '../feeds/checkpoint.js';
import { storeHistory } from '../files/history-import.js';
import { reportOn, type BackupReport } from './report.js';

export interface RestoreTarget {
  readonly store: GuardedStore;
  readonly keys: KeyRing;
}

/** Lines that are stored together, and so share a commit. */
const linesAtOnce = 2000;

/** Checks the whole file before it stores anything. Each step is skipped where it is done already. */
export async function restoreBackup(
  { store, keys }: RestoreTarget,
  path: string,
  dryRun = false,
): Promise<BackupReport> {
  const input = await openInput(path);
  const backup = await checkBackup(input);
  if (dryRun) return reportOn(path, backup);

  const mark = await store.getMetadata(restoringMark);
  if (mark === undefined && (await store.endCursor()) !== undefined) throw notEmpty('holds games already');
  await keys.requireFreeFor(backup.secret);
  if ((await store.swapMetadata(restoringMark, undefined, backup.checksum)) !== backup.checksum)
    throw notEmpty('holds a part of another backup');

  await keys.adopt(backup.secret);
  for (const [name, value] of backup.metadata) await store.swapMetadata(name, await store.getMetadata(name), value);
  await storeEvents(store, input, backup);
  await store.swapMetadata(restoringMark, backup.checksum, undefined);
  return reportOn(path, backup);
}

/** The events keep their order within a stream, and their side of every checkpoint. */
async function storeEvents(store: GuardedStore, input: Input, backup: CheckedBackup): Promise<void> {
  const batch: NumberedLine[] = [];
  for await (const page of soundPages(input, backup)) {
    for (const item of page) {
      if ('line' in item) batch.push(item);
      if ('checkpoint' in item || batch.length >= linesAtOnce) await storeBatch(store, batch.splice(0));
      if ('checkpoint' in item) await storeCheckpoint(store, item);
    }
  }
  await storeBatch(store, batch);
}

async function storeBatch(store: GuardedStore, batch: readonly NumberedLine[]): Promise<void> {
  const streams = new Map<string, { game: string; lines: string[]; first: number }>();
  for (const { game, line, revision } of batch) {
    const stream = streams.get(game) ?? { game, lines: [], first: revision };
    streams.set(game, stream);
    stream.lines.push(line);
  }
  const results = await Promise.all(
    [...streams.values()].map(stream => storeHistory(store.forCopying, stream, stream.first)),
  );
  const refused = results.find(({ outcome }) => outcome === 'refused');
  if (refused) throw notEmpty(`has other events in game ${refused.game} than the backup`);
}

/** One that an interrupted restore has stored is kept, because the store's end has moved on since. */
async function storeCheckpoint(store: EventStore, { checkpoint: name, value }: PlacedCheckpoint): Promise<void> {
  const cursor = (await store.endCursor()) ?? start;
  await store.swapMetadata(name, undefined, JSON.stringify({ ...parseCheckpoint(name, value), cursor }));
}

function notEmpty(why: string): ScorebookError {
  const message = `This store ${why}, and a backup is restored only into an empty one. Choose a new data folder or database.`;
  return new ScorebookError('restore.not-empty', message);
}
