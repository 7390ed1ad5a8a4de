import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { feedFilterSchema } from '../../projections/filters.js';
import type { EventStore } from '../../store/event-store.js';

export const prefix = 'subscription.';

export const topics = ['events', 'results', 'series'] as const;

/** It holds no cursor, so that it means the same in a store that a backup was restored into. */
const parked = z.object({
  game: z.string(),
  /** That of the item that failed, and that of the last item that waits behind it. */
  revision: z.int(),
  lastRevision: z.int(),
  items: z.int(),
  tries: z.int(),
  problem: z.string(),
  parkedAt: z.string(),
});

/** The items of one game that a subscription has set aside. */
export type Parked = Readonly<z.infer<typeof parked>>;

const schema = z.object({
  to: z.enum(topics),
  filter: feedFilterSchema,
  /** All that comes before it has been handled, or is parked. */
  cursor: z.string(),
  /** Random, and new at each `subscribe`. Only its holder moves the cursor on. */
  owner: z.string(),
  resets: z.int(),
  savedAt: z.string(),
  problem: z.string().optional(),
  parked: z.array(parked).optional(),
  /** The parked games that someone has asked to be tried again. Each request has an id of its own. */
  retries: z.array(z.object({ game: z.string(), id: z.string() })).optional(),
});

/** What the store keeps of a subscription, as JSON in its metadata. */
export type Checkpoint = z.infer<typeof schema>;

export function parseCheckpoint(name: string, text: string): Checkpoint {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const message = `The checkpoint of the subscription ${JSON.stringify(name)} cannot be read. Remove the subscription.`;
    throw new ScorebookError('subscription.damaged', message, { cause });
  }
}

/** Changes a checkpoint by compare-and-set, and gives it as it then stands. To keep it, return it. */
export async function changeCheckpoint<Next extends Checkpoint | undefined>(
  store: EventStore,
  name: string,
  change: (standing: Checkpoint | undefined) => Next,
): Promise<Next> {
  let text = await store.getMetadata(prefix + name);
  for (;;) {
    const standing = text === undefined ? undefined : parseCheckpoint(name, text);
    const next = change(standing);
    if (next === standing) return next;
    const wanted = next && JSON.stringify({ ...next, savedAt: new Date().toISOString() });
    text = await store.swapMetadata(prefix + name, text, wanted);
    if (text === wanted) return next;
  }
}
