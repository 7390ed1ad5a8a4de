import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { threadOf, type Admitted, type Caller, type Dispatcher } from '../runtime/dispatcher.js';
import type { LiveAnswer, Reply } from '../runtime/forms.js';
import type { Input } from '../runtime/input.js';
import type { Http, Operation, Route } from '../runtime/operation.js';
import type { Api } from './api.js';
import type { CommandMeter } from './command-meter.js';
import { sendNewest, sharingBytes } from './connection.js';
import type { Door } from './door.js';
import { download } from './download.js';
import { message, type EventStreams } from './event-streams.js';
import type { Limits } from './limits.js';
import { inputOf, layoutOf } from './requests.js';

// Much of a history is hashes, on which a higher level is wasted.
const gzip = { encodings: ['gzip' as const], zlibOptions: { level: 1 }, customTypes: /ndjson|^text\// };
const csvOption = { format: z.enum(['json', 'csv']).optional() };
const mostWarnings = 10;

const liveMessage = sharingBytes(({ revision, json }: LiveAnswer) => message(revision, json));

/** The routes that the operations declare. */
export class OperationRoutes {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly door: Door,
    private readonly limits: Limits,
    private readonly meter: CommandMeter,
    private readonly streams: EventStreams,
  ) {}

  add(api: Api, name: string, operation: Operation): void {
    const { http } = operation;
    if (!http) return;
    for (const route of [http, http.also]) if (route) this.#addPlain(api, name, operation, http, route);
    if (http.live) this.#addLive(api, name, operation, http.live);
  }

  #addPlain(api: Api, name: string, operation: Operation, http: Http<never>, route: Route): void {
    const layout = layoutOf(operation, route);
    const { limit, mostBytes } = http;
    // A large body is not read until its sender is known to have a right to send it, and a place.
    const admitEarly = async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
      await this.dispatcher.identify(operation.access, request.params as object, this.#callerOf(reply));
      this.#count(limit, reply);
    };
    api.route({
      ...placeOf(route),
      schema: { querystring: http.csv ? layout.querystring.extend(csvOption) : layout.querystring },
      config: {
        declared: { name, operation, route },
        limitsItself: limit === 'commands',
        admit: mostBytes === undefined ? undefined : admitEarly,
      },
      bodyLimit: mostBytes,
      ...(http.gzip && { compress: gzip }),
      handler: async (request, reply) => {
        const given = inputOf(request, route, layout);
        const admitted = await this.#admit(operation, http.csv ? { ...given, format: undefined } : given, reply);
        if (mostBytes === undefined) this.#count(limit, reply);
        if (threadOf(admitted) === 'pool' && limit !== 'audits' && limit !== 'uploads') this.#count('audits', reply);
        return this.#send(
          await this.dispatcher.reply(admitted, http.csv && given.format === 'csv' ? 'csv' : 'reply'),
          reply,
        );
      },
    });
  }

  #addLive(api: Api, name: string, operation: Operation, route: Route): void {
    const layout = layoutOf(operation, route);
    const { config, errorHandler } = this.streams.routeOptions;
    api.route({
      ...placeOf(route),
      schema: { querystring: layout.querystring },
      config: { ...config, declared: { name, operation, route } },
      errorHandler,
      handler: (request, reply) => {
        const answers = this.dispatcher.watch(operation, inputOf(request, route, layout), this.#callerOf(reply));
        return this.streams.serve(reply, stream => sendNewest(answers, liveMessage, stream));
      },
    });
  }

  async #admit(operation: Operation, given: Input, reply: FastifyReply): Promise<Admitted> {
    let admitted: Admitted | undefined;
    try {
      return (admitted = await this.dispatcher.admit(operation, given, this.#callerOf(reply)));
    } finally {
      // A command counts against its token. Without one, or with a wrong guess at one, it counts against its address.
      const isUnproved = !admitted || admitted.call.role === 'guest';
      if (operation.http?.limit === 'commands' && isUnproved) this.limits.requests.spend(reply.request.ip);
    }
  }

  #count(limit: Http<never>['limit'], { request: { ip }, raw }: FastifyReply): void {
    if (limit === 'games') this.limits.games.spend(ip);
    // Whoever has left would never give the place back.
    else if (limit && limit !== 'commands' && !raw.destroyed) this.limits[limit].enter(ip, raw);
  }

  #callerOf({ request, raw }: FastifyReply): Caller {
    return {
      ...this.door.callerOf(request),
      send: (game, command, sending) => this.meter.send(request.ip, game, command, sending),
      leaving() {
        const caller = new AbortController();
        const leave = (): void => caller.abort(new ScorebookError('request.abandoned', 'The caller has gone.'));
        if (raw.destroyed) leave();
        raw.once('close', () => raw.writableFinished || leave());
        return caller.signal;
      },
    };
  }

  async #send(answer: Reply, reply: FastifyReply): Promise<FastifyReply> {
    if ('json' in answer) {
      if (answer.location) reply.code(201).header('location', reply.server.basePath + answer.location);
      return reply.type('application/json; charset=utf-8').send(answer.json);
    }
    const { name, type, pieces, warnings = [] } = answer;
    const body = Symbol.asyncIterator in pieces ? await download(this.limits, reply, pieces) : pieces[0];
    if (warnings.length > 0) reply.header('scorebook-warning', warnings.slice(0, mostWarnings).map(encodeURIComponent));
    return reply.type(type).header('content-disposition', attachment(name)).send(body);
  }
}

function placeOf({ route }: Route): { method: 'GET' | 'POST'; url: string } {
  const [method, url = ''] = route.split(' ');
  return { method: method as 'GET' | 'POST', url };
}

/** A league's name may hold anything, and a file's name and a header may not. */
function attachment(name: string): string {
  const safe = encodeURIComponent(name.replaceAll(/[^\p{L}\p{M}\p{N}.]+/gu, '-'));
  return safe.includes('%') ? `attachment; filename*=UTF-8''${safe}` : `attachment; filename="${safe}"`;
}
