import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { hasEarlierBackup, replaceFile } from '../../files/backup/file.js';
import type { PlacedCheckpoint, StoredLine } from '../../files/backup/format.js';
import { checkBackup, manifestOf } from '../../files/backup/read.js';
import { formatBackup, type Contents } from '../../files/backup/write.js';
import { Chains } from '../../history/damage.js';
import { openInput } from '../../io/source.js';
import { editMark, type EventStore, type FeedLine } from '../../store/event-store.js';
import { requireCreated } from '../../store/failures.js';
import type { KeyRing } from '../access/keys.js';
import { parseCheckpoint, prefix as checkpointPrefix } from '../feeds/checkpoint.js';
import type { Scopes } from '../scopes.js';
import { reportOn, type BackupReport } from './report.js';
import { lockName } from '../leagues/write-lock.js';

export interface BackupSource {
  readonly store: EventStore;
  readonly scopes: Scopes;
  readonly keys: KeyRing;
}

/** `next` is the cursor of the first event that the subscription has yet to handle, if there is one. */
type Waiting = PlacedCheckpoint & { readonly next: string | undefined };

/** The metadata that belongs to one physical store. The key follows from the secret. */
const notCopied = new Set(['id', 'probe', 'key', editMark, lockName]);

export async function writeBackup(source: BackupSource, path: string): Promise<BackupReport> {
  await requireCreated(source.store, 'here');
  const hasEarlier = await hasEarlierBackup(path);
  const chains = new Chains();
  return replaceFile(path, formatBackup(await contentsOf(source), chains), async unfinished => {
    const written = await checkBackup(await openInput(unfinished, `The new copy of ${path}`));
    if (written.damaged.length !== chains.damaged().length) {
      const message = `The new copy of ${path} does not read back as it was written. Check its disk.`;
      throw new ScorebookError('backup.garbled', message);
    }
    // The earlier file may be the only sound copy of what is damaged now.
    if (hasEarlier && written.damaged.length > 0) return reportOn(`${path}.incomplete`, written);
    if (hasEarlier) await requireNothingLost(path, chains);
    return reportOn(path, written);
  });
}

/** A store only grows. One that lacks something of the earlier backup is another store, or has lost it. */
async function requireNothingLost(path: string, chains: Chains): Promise<void> {
  for await (const { stream, events, hash } of manifestOf(await openInput(path))) {
    const now = chains.endOf(stream);
    if (now.events > events || now.hash === hash) continue;
    const message = `${path} holds events of ${stream} that this store lacks, so the file was kept. Move it away, or choose another name.`;
    throw new ScorebookError('backup.would-lose', message);
  }
}

async function contentsOf({ store, scopes, keys }: BackupSource): Promise<Contents> {
  const { secret } = await keys.get();
  // Checkpoints are read before the cut, so that none is ahead of it. Grants are read after it, so that none is behind.
  const checkpoints = await store.listMetadata(checkpointPrefix);
  const [at, cut] = [new Date().toISOString(), await scopes.cut()];
  const metadata = new Map(await store.listMetadata(''));
  for (const name of metadata.keys())
    if (notCopied.has(name) || name.startsWith(checkpointPrefix)) metadata.delete(name);

  const waiting: Waiting[] = [];
  for (const [name, value] of checkpoints) {
    const place = await placeOf(store, name, value);
    if (place) waiting.push({ checkpoint: name, value, next: place.next });
    else metadata.set(name, value);
  }
  return { at, secret, metadata, pages: withCheckpoints(cut, waiting), source: store };
}

/** Undefined for a checkpoint that names no event here: it is at the start, or is damaged. That is copied as it is. */
async function placeOf(store: EventStore, name: string, value: string): Promise<Pick<Waiting, 'next'> | undefined> {
  try {
    for await (const { events } of store.feed(parseCheckpoint(name, value).cursor)) return { next: events[0]?.cursor };
    return { next: undefined };
  } catch (error) {
    if (hasCode(error, 'store.invalid-cursor', 'subscription.damaged')) return undefined;
    throw error;
  }
}

/** A cursor means nothing to another store, so a checkpoint is written at its place among the events. */
async function* withCheckpoints(cut: AsyncIterable<readonly FeedLine[]>, all: readonly Waiting[]): Contents['pages'] {
  const waiting = new Map<string | undefined, PlacedCheckpoint[]>();
  for (const { next, ...checkpoint } of all) waiting.set(next, [...(waiting.get(next) ?? []), checkpoint]);
  for await (const events of cut) {
    const page: (StoredLine | PlacedCheckpoint)[] = [];
    for (const event of events) {
      page.push(...(waiting.get(event.cursor) ?? []), event);
      waiting.delete(event.cursor);
    }
    yield page;
  }
  yield [...waiting.values()].flat();
}
