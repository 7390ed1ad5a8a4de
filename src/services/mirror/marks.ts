// What a mirror keeps in its store's metadata: whom it follows, and that server's latest receipt of each history.
import { z } from 'zod';
import { formatReceipt } from '../../audit/receipt.js';
import type { AnyReceipt, JointReceipt, Receipt } from '../../audit/report.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../io/json.js';
import type { EventStore } from '../../store/event-store.js';
import { mirrorMark, requireWhole } from '../../store/failures.js';

const receiptPrefix = 'mirrored.';
const mark = z.object({ v: z.literal(1), key: z.string() });

/** The key of the server that this store mirrors. It rejects if the store has games of its own. */
export async function mirroredKey(store: EventStore): Promise<string | undefined> {
  await requireWhole(store);
  const text = await store.getMetadata(mirrorMark);
  if (text === undefined && (await store.endCursor()) === undefined) return undefined;
  if (text === undefined) {
    const message = 'This store has games of its own. Give the mirror a new data folder or database.';
    throw new ScorebookError('mirror.not-empty', message);
  }
  const { data } = mark.safeParse(parseObject(text));
  if (data) return data.key;
  throw new ScorebookError('store.newer-format', "This store's mirror is of a newer release, or its mark is damaged.");
}

/** From now on the store takes no commands. */
export async function markAsMirror(store: EventStore, key: string): Promise<void> {
  await store.swapMetadata(mirrorMark, await store.getMetadata(mirrorMark), JSON.stringify({ v: 1, key }));
}

export async function keptReceipt(store: EventStore, game: string): Promise<Receipt | undefined> {
  return parseObject((await store.getMetadata(receiptPrefix + game)) ?? '') as Receipt | undefined;
}

/** A league's receipt for itself and all its games. */
export async function keptLeagueReceipt(store: EventStore, league: string): Promise<JointReceipt | undefined> {
  return parseObject((await store.getMetadata(`${receiptPrefix}${league}.games`)) ?? '') as JointReceipt | undefined;
}

export async function keepReceipt(store: EventStore, receipt: AnyReceipt): Promise<void> {
  const name = receiptPrefix + ('game' in receipt ? receipt.game : `${receipt.games[0]?.game}.games`);
  await store.swapMetadata(name, await store.getMetadata(name), formatReceipt(receipt));
}

/** Each as a line of text, in the order of their ids. */
export async function keptReceipts(store: EventStore): Promise<string[]> {
  const all = [...(await store.listMetadata(receiptPrefix))];
  return all.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, receipt]) => receipt);
}
