import { filter, skip } from 'rxjs';
import type { Answer, Hello } from '../client/messages.js';
import { playedTime, type AggregateState } from '../commands/aggregate.js';
import { inputOwner, type Author } from '../domain/history.js';
import { questionsOf } from '../errors/question.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { View } from '../games/kinds.js';
import type { Page } from '../history/line.js';
import { needsLaneCheck } from '../operations/access/lane-limits.js';
import { isForGuests, playerAt, visitor as mayVisit } from '../operations/access/playing-rules.js';
import { readerOfGame } from '../operations/access/reading-rules.js';
import type { CommandService } from '../operations/games/command-service.js';
import type { GameQueries } from '../operations/games/game-queries.js';
import type { NightNames } from '../operations/series/night-names.js';
import { view as viewQuery } from '../operations/games/operations.js';
import type { Dispatcher } from '../runtime/dispatcher.js';
import type { Identity } from '../runtime/job.js';
import type { LiveAnswer } from '../runtime/forms.js';
import type { Subscriptions } from '../store/subscriptions.js';
import type { CommandMeter } from './command-meter.js';
import { sendNewest, sharingBytes } from './connection.js';
import type { ConnectionWatch } from './connection-watch.js';
import type { Door } from './door.js';
import { sendEvents } from './game-events.js';
import type { LiveSocket } from './live-socket.js';
import { readOnlyOrigin, type Origins } from './origins.js';
import { Presence } from './presence.js';
import { tellable } from './problems.js';
import { parseClientMessage } from './socket-messages.js';

const mostUnanswered = 256;

const viewMessage = sharingBytes(({ json }: LiveAnswer) => `{"type":"view","view":${json}}`);
const eventsMessage = sharingBytes((page: Page) => `{"type":"events","events":[${page.join(',')}]}`);

/** Someone whose hello has been answered. */
interface Visitor extends Author {
  readonly identity: Identity;
  readonly aggregate: AggregateState;
  lastInput: number;
}

/** Clients' sockets at games: a hello, then inputs up, and answers and events down. */
export class GameSockets {
  /** By game, while it has sockets. */
  readonly #presences = new Map<string, Presence>();

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly door: Door,
    private readonly commands: CommandService,
    private readonly games: GameQueries,
    private readonly subscriptions: Subscriptions,
    private readonly meter: CommandMeter,
    private readonly origins: Origins,
    private readonly connections: ConnectionWatch,
    private readonly names: NightNames,
  ) {}

  serve(socket: LiveSocket): void {
    const { game } = socket.request.params as { readonly game: string };
    let welcomed: Promise<Visitor> | undefined;
    let answers = Promise.resolve();
    let unanswered = 0;
    socket.serve(parseClientMessage, message => {
      if (message.type === 'hello') {
        welcomed = this.#welcome(socket, game, message);
        welcomed.catch(socket.fail);
      } else if (message.type === 'input' && welcomed) {
        // Inputs are decided without waiting for one another, but a quick refusal must not overtake an earlier answer.
        const answer = this.#submit(socket, welcomed, message.input, message.command);
        if (++unanswered === mostUnanswered) socket.pause();
        answers = answers.then(async () => {
          socket.send(await answer);
          if (unanswered-- === mostUnanswered) socket.resume();
        });
      }
    });
  }

  async #welcome(socket: LiveSocket, game: string, hello: Hello): Promise<Visitor> {
    const { dispatcher, door, commands } = this;
    const { token, spectate = false, follow = 'events', after = -1 } = hello;
    const caller = door.callerOf(socket.request, token);
    const { reading, writing } = socket.limits;
    const { identity, shutOut } = await door
      .enter(spectate ? readerOfGame : mayVisit, { game }, caller)
      .catch((error: unknown) => {
        reading.requests.spend(socket.address);
        throw error;
      });
    const sender = spectate ? 'guest' : identity.sender;
    if (sender !== 'guest' && this.origins.isForeign(socket.request.raw)) throw readOnlyOrigin();
    const share = sender === 'guest' ? reading : writing;
    share.requests.spend(socket.address);
    socket.takePlace(share.connections);
    socket.closeOn(shutOut);
    const view = (await this.games.view(game)) as View;
    const aggregate = await commands.load(game);
    const player = playerAt(aggregate, sender);
    const { actor } = identity;
    const visitor = { sender, actor, identity, aggregate, lastInput: 0 };
    if (socket.closed.aborted) return visitor;

    const presence = aggregate.rulebook.seats && this.#presenceAt(aggregate);
    const input = aggregate.inputs[inputOwner(visitor)] ?? 0;
    if (presence && player !== null) {
      const line = {
        probe: () => socket.probe(),
        wasHeard: () => socket.wasHeard(),
        lastInput: () => Math.max(input, visitor.lastInput),
      };
      socket.cleanUp.add(this.connections.add(aggregate, sender, line));
      presence.arrive(sender, aggregate);
      socket.cleanUp.add(() => presence.leave(sender, visitor.lastInput));
    }
    const now = commands.now();
    const online = presence?.online ?? [];
    const time = playedTime(aggregate, now);
    socket.send({ type: 'welcome', view, sender, actor, player, input, online, time, now });
    socket.cleanUp.add(
      presence?.changes.pipe(skip(1)).subscribe(names => socket.send({ type: 'presence', online: names })),
    );

    if (follow === 'views') {
      const views = dispatcher.watch(viewQuery, { game }, caller);
      const newer = views.pipe(filter(({ revision = 0 }) => revision > view.revision));
      sendNewest(newer, viewMessage, socket).catch(socket.fail);
    } else {
      const unhurried = { write: socket.writeSoon, closed: socket.closed };
      sendEvents(this.subscriptions, game, after, eventsMessage, unhurried).catch(socket.fail);
    }
    return visitor;
  }

  #presenceAt(aggregate: AggregateState): Presence {
    const { game } = aggregate;
    const presence =
      this.#presences.get(game) ?? new Presence(this.commands, aggregate, () => this.#presences.delete(game));
    this.#presences.set(game, presence);
    return presence;
  }

  async #submit(socket: LiveSocket, welcomed: Promise<Visitor>, input: number, command: unknown): Promise<Answer> {
    try {
      const visitor = await welcomed;
      const { sender, actor, aggregate } = visitor;
      visitor.lastInput = Math.max(visitor.lastInput, input);
      if (isForGuests(aggregate.rulebook, command)) {
        throw new ScorebookError('command.invalid', 'This command earns a token, so send it over HTTP.');
      }
      if (sender === 'guest') throw new ScorebookError('access.token-needed', 'A socket without a token only reads.');
      // The check reads the league, and later inputs would overtake this one meanwhile.
      if (needsLaneCheck(visitor.identity, command))
        throw new ScorebookError('access.forbidden', "With a lane's link, send this command over HTTP.");
      const storing = this.meter.send(socket.address, aggregate.game, command, { sender, actor, input });
      const { revision, repeated } = await this.names.after(storing, aggregate.game, command, { sender, actor });
      return { type: 'ack', input, revision, repeated };
    } catch (error) {
      const { code, message } = tellable(error, socket.request.log);
      const advice = questionsOf(error).length > 0 ? ' To answer, send the command over HTTP.' : '';
      return { type: 'refused', input, code, message: message + advice };
    }
  }
}
