import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { title } from '../commands/fields.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { User } from '../runtime/operation.js';
import type { Origins } from './origins.js';

/** Says who of a program's own users has sent a request, or gives undefined for someone who is not signed in. */
export type Authenticate = (request: IncomingMessage) => User | undefined | Promise<User | undefined>;

const userSchema = z
  .discriminatedUnion('role', [
    z.strictObject({ actor: title, role: z.enum(['member', 'operator']), league: z.undefined().optional() }),
    z.strictObject({ actor: title, role: z.literal('secretary'), league: title }),
  ])
  .nullish();

/** The program's function, with its answer checked. */
export function checked(authenticate: Authenticate, origins: Origins): Authenticate {
  if (typeof authenticate !== 'function') {
    throw new ScorebookError('serve.invalid-option', 'authenticate must be a function of the request.');
  }
  return async request => {
    // A browser sends its cookies with a socket that another site's page opens, and the user has not asked for that.
    if (origins.isForeign(request)) return undefined;
    const user = userSchema.safeParse(await ask(authenticate, request));
    if (!user.success) {
      const message =
        'authenticate must give undefined or { actor, role }: an actor of up to 120 characters on one line, and the role ' +
        `member, operator, or secretary with a league. What it gave is wrong in "${user.error.issues[0]?.path.join('.') || 'shape'}".`;
      throw new ScorebookError('server.invalid-user', message);
    }
    return user.data ?? undefined;
  };
}

async function ask(authenticate: Authenticate, request: IncomingMessage): Promise<unknown> {
  try {
    return await authenticate(request);
  } catch (cause) {
    // Wrapped, since an error with a status of its own would pass for a malformed request, and miss the log.
    throw new Error('authenticate failed', { cause });
  }
}
