import { z } from 'zod';
import { action } from '../runtime/operation.js';
import { libraryOnly } from './access/rules.js';
import { SubscriptionService, type SubscriptionStatus } from '../services/feeds/subscription-service.js';

const name = ['name', z.string()] as const;
const inLibrary = { access: libraryOnly, thread: 'main', needs: { service: SubscriptionService } } as const;

/** The store's subscriptions, with how far behind each is and what it has parked. */
export const subscriptions = action({
  ...inLibrary,
  run: (_, { service }): Promise<SubscriptionStatus[]> => service.list(),
});

/** Makes a subscription go on from another place, whether it is running or not. It forgets what is parked. */
export const resetSubscription = action({
  ...inLibrary,
  args: [name],
  options: { after: z.string().optional().describe('A cursor, `now`, or `start`, which is the default.') },
  run: ({ name, after }, { service }): Promise<void> => service.reset(name, after),
});

/** Asks a subscription to try its parked items again, now or when it next runs. It gives the ids of their games. */
export const retrySubscription = action({
  ...inLibrary,
  args: [name],
  options: { game: z.string().optional().describe("Only this game's items.") },
  run: ({ name, game }, { service }): Promise<string[]> => service.retry(name, game),
});

/** Forgets a subscription's checkpoint, and ends it if it is running. */
export const removeSubscription = action({
  ...inLibrary,
  args: [name],
  run: ({ name }, { service }): Promise<void> => service.remove(name),
});
