import { BehaviorSubject, first, firstValueFrom } from 'rxjs';
import { z } from 'zod';
import { reader } from '../operations/access/reading-rules.js';
import type { GameFeed } from '../projections/feed/feed.js';
import type { ItemPage } from '../projections/feed/items.js';
import { send } from './connection.js';
import type { Door } from './door.js';
import type { LiveSocket } from './live-socket.js';
import { messageParser, ping } from './socket-messages.js';

const hello = z.strictObject({
  type: z.literal('hello'),
  feed: z.enum(['events', 'results']),
  filter: z.unknown().default({}),
  after: z.unknown().optional(),
  token: z.string().optional(),
});
const next = z.strictObject({ type: z.literal('next') });
const parse = messageParser(z.discriminatedUnion('type', [hello, next, ping], 'must be hello, next or ping'));

/** A feed for the client. A browser's socket cannot stop reading, so each page waits to be asked for. */
export function serveFeed(feed: GameFeed, door: Door, socket: LiveSocket): void {
  const isAsked = new BehaviorSubject(false);
  socket.cleanUp.add(() => isAsked.next(true));

  async function follow(message: z.infer<typeof hello>): Promise<void> {
    socket.takePlace(socket.limits.reading.connections);
    socket.closeOn((await door.enter(reader, {}, door.callerOf(socket.request, message.token))).shutOut);
    const filter = feed.parseFilter(message.filter);
    const after = await feed.locate(message.after);
    await send(socket, JSON.stringify({ type: 'welcome', cursor: after }));
    const asked = (): Promise<boolean> => firstValueFrom(isAsked.pipe(first(Boolean)));
    await asked();
    for await (const bytes of feed.followAs(message.feed, filter, after, socket.closed, pageMessage)) {
      if (!bytes || socket.closed.aborted) continue;
      isAsked.next(false);
      await send(socket, bytes);
      await asked();
    }
  }

  socket.serve(parse, message => {
    if (message.type === 'hello') follow(message).catch(socket.fail);
    else isAsked.next(true);
  });
}

function pageMessage(page: ItemPage<unknown>): Buffer | undefined {
  return page.items.length > 0 ? Buffer.from(JSON.stringify({ type: 'page', ...page })) : undefined;
}
