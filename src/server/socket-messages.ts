import { z } from 'zod';
import type { ClientMessage } from '../client/messages.js';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { parseJson } from './json.js';

export const ping = z.strictObject({ type: z.literal('ping'), id: z.number() });

const clientMessage = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      type: z.literal('hello'),
      token: z.string().optional(),
      spectate: z.boolean().optional(),
      follow: z.enum(['events', 'views', 'deltas']).optional(),
      after: z.int().min(-1).optional(),
    }),
    z.strictObject({ type: z.literal('input'), input: z.int().min(1), command: z.unknown() }),
    ping,
  ],
  'must be hello, input or ping',
) satisfies z.ZodType<ClientMessage>;

export const parseClientMessage = messageParser<ClientMessage>(clientMessage);

export function messageParser<Message>(schema: z.ZodType<Message>): (bytes: Uint8Array) => Message {
  return bytes => {
    const json = parseJson(bytes, 'socket.invalid', 'The message');
    const parsed = schema.safeParse(json);
    if (parsed.success) return parsed.data;
    throw new ScorebookError('socket.invalid', `The message cannot be used: ${explain(schema, json)}.`);
  };
}
