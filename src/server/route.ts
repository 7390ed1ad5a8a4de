import { once } from 'node:events';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors.js';
import { parseJson } from './json.js';

/** A route, with all that the API's description says of it. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly summary: string;
  readonly query?: Query;
  /** The JSON that it takes, or the most bytes of a file. */
  readonly body?: z.ZodType | number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly takesToken?: boolean;
  /** It counts against a token's limits where there is one, and so not against its address's. */
  readonly limitsItself?: boolean;
  readonly status?: number;
  /** The JSON that it gives, or else the media types. */
  readonly gives: z.ZodType | readonly string[];
  /** Runs before the body is read. */
  admit?(request: FastifyRequest, reply: FastifyReply): void;
  handle(call: Call<z.output<Query>>): unknown;
  /** Takes over a request for a WebSocket. */
  readonly connect?: (socket: WebSocket, request: FastifyRequest, game: string) => void;
}

export interface Call<Query> {
  readonly game: string;
  readonly query: Query;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

/** Lets the compiler carry a query's type from its schema to the handler. */
export function route<Query extends z.ZodObject>(definition: Route<Query>): Route {
  return definition;
}

export function addRoute(app: FastifyInstance, each: Route, limit: (request: FastifyRequest) => void): void {
  const { connect } = each;
  const parseQuery = each.query && queryParser(each.query);
  app.route<{ Params: { game?: string }; Querystring: RawQuery }>({
    method: each.method,
    url: each.path,
    bodyLimit: typeof each.body === 'number' ? each.body : undefined,
    onRequest: async (request, reply) => {
      if (!each.limitsItself) limit(request);
      // A pipelined request waits its turn, because until then it would not hear of its connection closing.
      if (!reply.raw.socket) await once(reply.raw, 'socket');
      each.admit?.(request, reply);
    },
    wsHandler: connect && ((socket, request) => connect(socket, request, request.params.game ?? '')),
    handler: async (request, reply) => {
      const query = parseQuery?.(request.query) ?? {};
      reply.code(each.status ?? 200).header('cache-control', 'no-store');
      return each.handle({ game: request.params.game ?? '', query, request, reply });
    },
  });
}

export function bytesOf({ body }: FastifyRequest): Uint8Array {
  return body instanceof Uint8Array ? body : new Uint8Array();
}

export function jsonOf(request: FastifyRequest): unknown {
  return parseJson(bytesOf(request), 'request.invalid', "The request's body");
}

export function tokenOf({ headers }: FastifyRequest): string | undefined {
  return headers.authorization?.replace(/^Bearer +/i, '');
}

export function headerOf({ headers }: FastifyRequest, name: string): string | undefined {
  return headers[name]?.toString();
}

type RawQuery = Readonly<Record<string, string | string[]>>;

/** A query holds only text, so each value is first read as the type that its schema asks for. */
function queryParser(schema: z.ZodObject): (raw: RawQuery) => Record<string, unknown> {
  const types = new Map(
    Object.entries(z.toJSONSchema(schema, { io: 'input' }).properties ?? {}).map(([name, property]) => [
      name,
      typeof property === 'object' ? property.type : undefined,
    ]),
  );
  return raw => {
    const query = Object.fromEntries(Object.entries(raw).map(([name, text]) => [name, read(text, types.get(name))]));
    const parsed = schema.safeParse(query);
    if (parsed.success) return parsed.data;
    const known = `It takes ${[...types.keys()].join(', ')}`;
    throw new ScorebookError('query.invalid', `The query cannot be used: ${explain(schema, query)}. ${known}.`);
  };
}

function read(text: string | string[], type: unknown): unknown {
  if (type === 'array') return [text].flat();
  if (type === 'integer' && /^-?\d+$/.test(String(text))) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}
