import { resolve } from 'node:path';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore } from './event-store.js';
import { invalidUrl } from './failures.js';
import { GuardedStore } from './guarded-store.js';

interface StoreOptions {
  readonly store?: string | EventStore | undefined;
  readonly data: string;
}

/** Chooses a store by its URL. Nothing is connected to until it is used, and nothing is created until it is written. */
export async function openStore(options: StoreOptions): Promise<GuardedStore> {
  const engine = await engineFor(options);
  return engine instanceof GuardedStore ? engine : new GuardedStore(engine);
}

async function engineFor({ store, data }: StoreOptions): Promise<EventStore> {
  if (store === undefined) return sqlite(resolve(data, 'events.db'));
  if (typeof store !== 'string') return requireStore(store);
  if (store === ':memory:') return sqlite(store);
  if (/^sqlite:./.test(store)) return sqlite(resolve(store.replace(/^sqlite:(\/\/)?/, '')));
  if (/^postgres(ql)?:\/\//.test(store)) {
    const { PostgresStore } = await import('./postgres/postgres-store.js');
    return new PostgresStore(store);
  }
  if (/^(esdb|kurrentdb)(\+discover)?:\/\//.test(store)) {
    const { EventStoreDbStore } = await import('./eventstoredb/eventstoredb-store.js');
    return new EventStoreDbStore(store);
  }
  // The text is not repeated, because a mistyped URL can hold a password anywhere.
  throw invalidUrl(
    'it must be :memory:, or start with sqlite:, postgres://, esdb[+discover]:// or kurrentdb[+discover]://',
  );
}

async function sqlite(path: string): Promise<EventStore> {
  const { SqliteStore } = await import('./sqlite/sqlite-store.js');
  return new SqliteStore(path);
}

function requireStore(store: EventStore): EventStore {
  const methods = [
    'append',
    'read',
    'feed',
    'endCursor',
    'games',
    'onCommit',
    'getMetadata',
    'swapMetadata',
    'listMetadata',
    'close',
  ] as const;
  const missing = methods.filter(method => typeof store?.[method] !== 'function');
  if (missing.length === 0) return store;
  throw new ScorebookError(
    'store.invalid',
    `A store is a URL or an EventStore, and this one has no ${missing.join(', ')}.`,
  );
}
