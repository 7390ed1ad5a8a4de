import { ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore } from './event-store.js';

// `place` names a store for a person: a file's path, or a server's address without its credentials.

export function unreachable(place: string, reason: string): ScorebookError {
  return new ScorebookError('store.unreachable', `The store at ${place} cannot be reached: ${reason}.`);
}

export function denied(place: string, reason: string): ScorebookError {
  return new ScorebookError('store.denied', `The store at ${place} refuses access: ${reason}.`);
}

export function full(place: string, reason: string): ScorebookError {
  return new ScorebookError(
    'store.full',
    `The store at ${place} has no room: ${reason}. Free some space and try again.`,
  );
}

export function readOnly(place: string): ScorebookError {
  return new ScorebookError('store.read-only', `The store at ${place} is read-only, so nothing can be added to it.`);
}

export function damagedStore(place: string, reason: string): ScorebookError {
  return new ScorebookError(
    'store.damaged',
    `The store at ${place} is damaged or is not Scorebook's: ${reason}. It was left as it is; restore a backup or choose another place.`,
  );
}

export function newerFormat(place: string, found: number, known: number): ScorebookError {
  return new ScorebookError(
    'store.newer-format',
    `The store at ${place} has format ${found}, and this release knows only format ${known}. Upgrade Scorebook.`,
  );
}

export function failed(place: string, reason: string): ScorebookError {
  return new ScorebookError('store.failed', `The store at ${place} failed: ${reason}.`);
}

/** Reading a store that was never written finds nothing, which must not pass for a copy or a check of everything. */
export async function requireCreated(store: Pick<EventStore, 'getMetadata'>, where: string): Promise<void> {
  if ((await store.getMetadata('id')) !== undefined) return;
  throw new ScorebookError('store.missing', `There is no store ${where}. Check the data folder, or the store's URL.`);
}

/** The metadata that a store has while a backup is restored into it. */
export const restoringMark = 'restoring';

export async function requireWhole(store: Pick<EventStore, 'getMetadata'>): Promise<void> {
  if ((await store.getMetadata(restoringMark)) === undefined) return;
  const message = 'This store holds only a part of a backup. Run "scorebook restore" with that file again.';
  throw new ScorebookError('restore.unfinished', message);
}

/** The metadata of a store that holds a copy of another server's. */
export const mirrorMark = 'mirror';

export async function isMirror(store: Pick<EventStore, 'getMetadata'>): Promise<boolean> {
  return (await store.getMetadata(mirrorMark)) !== undefined;
}

export function mirrorIsReadOnly(): ScorebookError {
  return new ScorebookError('mirror.read-only', 'This is a read-only copy of another server. Make the change there.');
}

export function invalidUrl(reason: string): ScorebookError {
  return new ScorebookError('store.invalid-url', `The store's URL cannot be used: ${reason}.`);
}

export function invalidCursor(): ScorebookError {
  return new ScorebookError(
    'store.invalid-cursor',
    'The cursor is not one that this store gave out, or names an event that it no longer holds. Start again without it.',
  );
}

export function closed(): ScorebookError {
  return new ScorebookError('store.closed', 'The store has been closed.');
}
