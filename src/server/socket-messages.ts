import { z } from 'zod';
import type { ClientMessage } from '../client/messages.js';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors.js';
import { Wire } from './feeds.js';
import { parseJson } from './json.js';

const clientMessage = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      type: z.literal('hello'),
      token: z.string().optional(),
      follow: z.enum(['events', 'views']).optional(),
      after: z.int().min(-1).optional(),
    }),
    z.strictObject({ type: z.literal('input'), input: z.int().min(1), command: z.unknown() }),
    z.strictObject({ type: z.literal('ping'), id: z.number() }),
  ],
  'must be hello, input or ping',
) satisfies z.ZodType<ClientMessage>;

export function parseClientMessage(bytes: Uint8Array): ClientMessage {
  const json = parseJson(bytes, 'socket.invalid', 'The message');
  const parsed = clientMessage.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new ScorebookError('socket.invalid', `The message cannot be used: ${explain(clientMessage, json)}.`);
}

export const socketWire = new Wire({
  view: view => JSON.stringify({ type: 'view', view }),
  events: page => `{"type":"events","events":[${page.join(',')}]}`,
});
