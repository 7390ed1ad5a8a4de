import type { FastifyBaseLogger } from 'fastify';
import type { Services } from '../operations/services.js';
import type { CommandGateway } from './gateway.js';
import type { Feeds } from './feeds.js';
import type { Limits } from './limits.js';
import type { Origins } from './origins.js';
import type { Presence } from './presence.js';
import type { Tokens } from './tokens.js';
import type { Workers } from './workers.js';

/** What one server's routes and sockets share. */
export interface Context extends Omit<Services, 'keys' | 'close'> {
  readonly tokens: Tokens;
  readonly limits: Limits;
  readonly origins: Origins;
  readonly gateway: CommandGateway;
  readonly feeds: Feeds;
  readonly workers: Workers;
  /** By game, while it has sockets. */
  readonly presences: Map<string, Presence>;
  readonly log: FastifyBaseLogger;
  readonly stopped: AbortSignal;
  /** Where other people reach this server, if that is known to differ from where the caller did. */
  readonly shareUrl: () => string | undefined;
}
