import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { view } from '../operations/games.js';
import { threadOf, type Admitted, type Caller, type Dispatcher } from '../runtime/dispatcher.js';
import type { LiveAnswer, Reply } from '../runtime/forms.js';
import type { Input } from '../runtime/input.js';
import type { Identity } from '../runtime/job.js';
import type { Http, Operation, Route } from '../runtime/operation.js';
import type { Api } from './api.js';
import type { CommandMeter } from './command-meter.js';
import { sendNewest, sharingBytes } from './connection.js';
import type { Door } from './door.js';
import { download } from './download.js';
import { message, type EventStreams } from './event-streams.js';
import type { ConcurrencyLimit, Limits, Share } from './limits.js';
import { inputOf, layoutOf } from './requests.js';
import type { Spectators } from './spectators/spectators.js';
import { isWrite, mayWrite } from './writes.js';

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
    private readonly spectators: Spectators,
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
    const isLarge = mostBytes !== undefined;
    // A large body is not read until its sender is known to have a right to send it, and a place.
    const admitEarly = async ({ params }: FastifyRequest, reply: FastifyReply): Promise<void> => {
      let identity: Identity | undefined;
      try {
        identity = await this.dispatcher.identify(operation.access, params as object, this.#callerOf(reply));
      } finally {
        this.#count(operation, identity, reply);
      }
    };
    api.route({
      ...placeOf(route),
      schema: { querystring: http.csv ? layout.querystring.extend(csvOption) : layout.querystring },
      config: {
        declared: { name, operation, route },
        limitsItself: mayWrite(operation),
        admit: isLarge ? admitEarly : undefined,
      },
      bodyLimit: mostBytes,
      ...(http.gzip && { compress: gzip }),
      handler: async (request, reply) => {
        let given: Input;
        let admitted: Admitted | undefined;
        try {
          given = inputOf(request, route, layout);
          const input = http.csv ? { ...given, format: undefined } : given;
          admitted = await this.dispatcher.admit(operation, input, this.#callerOf(reply));
        } finally {
          if (!isLarge) this.#count(operation, admitted?.call, reply);
        }
        const { call } = admitted;
        const share = this.#shareOf(operation, call);
        if (threadOf(admitted) === 'pool' && limit !== 'audits' && limit !== 'uploads') {
          enter(share.audits, reply);
        }
        const work = { ...admitted, call: { ...call, isWrite: isWrite(operation, call) } };
        return this.#send(
          await this.dispatcher.reply(work, http.csv && given.format === 'csv' ? 'csv' : 'reply'),
          reply,
          share,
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
        const [input, caller] = [inputOf(request, route, layout), this.#callerOf(reply)];
        if (operation === view && Object.keys(request.query as object).length === 0) {
          const spectator = { request: request.raw, caller, game: String(input.game), format: 'stream' } as const;
          return this.streams.serve(reply, connection => this.spectators.serve({ ...spectator, connection }));
        }
        const answers = this.dispatcher.watch(operation, input, caller);
        return this.streams.serve(reply, stream => sendNewest(answers, liveMessage, stream));
      },
    });
  }

  /** Counts a request against its sender's limits. Without an identity it was refused, as for a wrong token. */
  #count(operation: Operation, identity: Identity | undefined, reply: FastifyReply): void {
    const { ip } = reply.request;
    const limit = operation.http?.limit;
    const share = this.#shareOf(operation, identity);
    // A command counts against its token instead, and a request that can only read was counted as it arrived.
    const isMetered = limit === 'commands' && share === this.limits.writing;
    if (mayWrite(operation) && !isMetered) share.requests.spend(ip);
    if (!identity) return;
    if (limit === 'games') share.games.spend(ip);
    else if (limit && limit !== 'commands') enter(share[limit], reply);
  }

  #shareOf(operation: Operation, identity: Identity | undefined): Share {
    return identity && isWrite(operation, identity) ? this.limits.writing : this.limits.reading;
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

  async #send(answer: Reply, reply: FastifyReply, { backlog }: Share): Promise<FastifyReply> {
    if ('json' in answer) {
      if (answer.location) reply.code(201).header('location', reply.server.basePath + answer.location);
      backlog.add(reply.raw, answer.json.length);
      return reply.type('application/json; charset=utf-8').send(answer.json);
    }
    const { name, type, pieces, warnings = [] } = answer;
    const body = Symbol.asyncIterator in pieces ? await download(this.limits, reply, pieces) : pieces[0];
    if (!(body instanceof Readable)) backlog.add(reply.raw, body.length);
    if (warnings.length > 0) reply.header('scorebook-warning', warnings.slice(0, mostWarnings).map(encodeURIComponent));
    return reply.type(type).header('content-disposition', attachment(name)).send(body);
  }
}

function enter(limit: ConcurrencyLimit, { request, raw }: FastifyReply): void {
  // Whoever has left would never give the place back.
  if (!raw.destroyed) limit.enter(request.ip, raw);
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
