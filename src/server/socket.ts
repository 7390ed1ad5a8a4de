import type { FastifyRequest } from 'fastify';
import { skip } from 'rxjs';
import type { WebSocket } from 'ws';
import type { Answer, Hello } from '../client/messages.js';
import { playedTime, type AggregateState } from '../commands/aggregate.js';
import { playerOf } from '../commands/judge.js';
import { seatOf, type Sender } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { View } from '../games/kinds.js';
import type { Context } from './context.js';
import type { Outlet } from './feeds.js';
import { LiveSocket } from './live-socket.js';
import { readOnlyOrigin } from './origins.js';
import { Presence } from './presence.js';
import { tellable } from './problems.js';
import { parseClientMessage, socketWire } from './socket-messages.js';

const mostUnanswered = 256;

interface Welcomed {
  readonly sender: Sender;
  readonly aggregate: AggregateState;
}

/** One client's socket at one game: a hello, then inputs up, and answers and events down. */
export class GameSocket {
  readonly #live: LiveSocket;
  #welcomed?: Promise<Welcomed>;
  #answers: Promise<void> = Promise.resolve();
  #unanswered = 0;
  #lastInput = 0;
  readonly #address: string;

  constructor(
    private readonly context: Context,
    private readonly socket: WebSocket,
    private readonly request: FastifyRequest,
    private readonly game: string,
  ) {
    this.#address = request.ip;
    this.#live = new LiveSocket(context, socket, request);
  }

  serve(): void {
    this.#live.serve(parseClientMessage, message => {
      if (message.type === 'hello') {
        this.#welcomed = this.#welcome(message);
        this.#welcomed.catch(this.#live.fail);
      } else if (message.type === 'input' && this.#welcomed) {
        this.#answerInTurn(this.#submit(this.#welcomed, message.input, message.command));
      }
    });
  }

  async #welcome({ token, follow = 'events', after = -1 }: Hello): Promise<Welcomed> {
    const { game, context } = this;
    if (token !== undefined && context.origins.isForeign(this.request.raw)) throw readOnlyOrigin();
    const sender = await context.gateway.identify(game, token);
    const view = (await context.queries.view(game)) as View;
    const aggregate = await context.commands.load(game);
    const player = playerOf(aggregate, sender) ?? null;
    if (player === null && seatOf(sender) !== undefined) {
      throw new ScorebookError('access.forbidden', 'This token is for a seat that was given up.');
    }
    if (this.#live.closed.aborted) return { sender, aggregate };

    const presence = aggregate.rulebook.seats && this.#presenceAt(aggregate);
    if (presence && player !== null) {
      presence.arrive(sender, aggregate);
      this.#live.cleanUp.add(() => presence.leave(sender, this.#lastInput));
    }
    const now = context.commands.now();
    const input = aggregate.inputs[sender] ?? 0;
    const online = presence?.online ?? [];
    this.#live.send({ type: 'welcome', view, sender, player, input, online, time: playedTime(aggregate, now), now });
    this.#live.cleanUp.add(
      presence?.changes.pipe(skip(1)).subscribe(names => this.#live.send({ type: 'presence', online: names })),
    );

    const write = follow === 'views' ? this.#live.write : this.#live.writeSoon;
    const outlet: Outlet = { wire: socketWire, write, closed: this.#live.closed };
    const { feeds } = context;
    const feed = follow === 'views' ? feeds.views(game, view.revision, outlet) : feeds.events(game, after, outlet);
    feed.catch(this.#live.fail);
    return { sender, aggregate };
  }

  #presenceAt(aggregate: AggregateState): Presence {
    const { presences, commands } = this.context;
    const presence = presences.get(this.game) ?? new Presence(commands, aggregate, () => presences.delete(this.game));
    presences.set(this.game, presence);
    return presence;
  }

  async #submit(welcomed: Promise<Welcomed>, input: number, command: unknown): Promise<Answer> {
    try {
      const { sender, aggregate } = await welcomed;
      this.#lastInput = Math.max(this.#lastInput, input);
      const { revision, repeated } = await this.context.gateway.input(aggregate, command, this.#address, sender, input);
      return { type: 'ack', input, revision, repeated };
    } catch (error) {
      const { code, message } = tellable(error, this.context.log);
      return { type: 'refused', input, code, message };
    }
  }

  /** Inputs are decided without waiting for one another, but a quick refusal must not overtake an earlier answer. */
  #answerInTurn(answer: Promise<Answer>): void {
    if (++this.#unanswered === mostUnanswered) this.socket.pause();
    this.#answers = this.#answers.then(async () => {
      this.#live.send(await answer);
      if (this.#unanswered-- === mostUnanswered) this.socket.resume();
    });
  }
}
