import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Operation, Route, User } from '../runtime/operation.js';

/** Fastify, typed by each route's zod schemas. */
export type Api = Parameters<FastifyPluginAsyncZod>[0];

/** The declaration that a route was made from. */
export interface DeclaredRoute {
  readonly name: string;
  readonly operation: Operation;
  readonly route: Route;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Whom an embedding program has signed in. */
    user?: User | undefined;
  }

  interface FastifyContextConfig {
    readonly declared?: DeclaredRoute;
    /** It counts as a reader's request or a writer's, once it knows which. */
    readonly limitsItself?: boolean;
    /** Runs before the body is read. */
    readonly admit?: (request: FastifyRequest, reply: FastifyReply) => void | Promise<void>;
  }
}

export const noQuery = z.strictObject({});

/** Stands for a JSON Schema in a description, and checks nothing. */
export function described(schema: object): z.ZodType {
  return z.custom().meta({ ...schema });
}

const failures = {
  default: {
    description: 'A refusal or a failure, with a stable code.',
    content: { 'application/problem+json': { schema: described({ $ref: '#/components/schemas/Problem' }) } },
  },
};

/** The `response` of a route that gives JSON. */
export function gives(schema: z.ZodType, status = 200): Record<number, unknown> {
  return { ...failures, [status]: schema };
}

/** The `response` of a route that gives files, a stream, or with no types nothing. */
export function givesMedia(types: readonly string[], status = 200): Record<number, unknown> {
  const content = Object.fromEntries(types.map(type => [type, { schema: z.string() }]));
  return { ...failures, [status]: types.length > 0 ? { content } : z.null() };
}

export function tokenOf({ headers }: FastifyRequest): string | undefined {
  return headers.authorization?.replace(/^Bearer +/i, '');
}

export function headerOf({ headers }: FastifyRequest, name: string): string | undefined {
  return headers[name.toLowerCase()]?.toString();
}
