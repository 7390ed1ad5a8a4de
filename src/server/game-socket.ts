import { skip } from 'rxjs';
import type { Answer, Hello } from '../client/messages.js';
import { playedTime, type AggregateState } from '../commands/aggregate.js';
import type { Accepted } from '../commands/handler.js';
import { mayWaitMs } from '../concurrency/busyness.js';
import { inputOwner, type Author } from '../domain/history.js';
import { questionsOf } from '../errors/question.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { View } from '../games/kinds.js';
import type { Page } from '../history/line.js';
import { needsLaneCheck } from '../operations/access/lane-limits.js';
import { isForGuests, playerAt, visitor as mayVisit } from '../operations/access/playing-rules.js';
import { readerOfGame } from '../operations/access/reading-rules.js';
import type { CommandService } from '../services/games/command-service.js';
import type { GameQueries } from '../services/games/game-queries.js';
import type { NightNames } from '../services/series/night-names.js';
import type { Identity } from '../runtime/job.js';
import type { Subscriptions } from '../store/subscriptions.js';
import type { CommandMeter } from './command-meter.js';
import { sharingBytes } from './connection.js';
import type { ConnectionWatch } from './connection-watch.js';
import type { Door } from './door.js';
import { sendEvents } from './game-events.js';
import { InputBatches } from './input-batches.js';
import type { LiveSocket } from './live-socket.js';
import { readOnlyOrigin, type Origins } from './origins.js';
import { Presence } from './presence.js';
import { tellable } from './problems.js';
import { parseClientMessage } from './socket-messages.js';
import type { Spectators } from './spectators/spectators.js';

const mostUnanswered = 256;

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
  readonly #batches = new InputBatches();

  constructor(
    private readonly spectators: Spectators,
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
    let visitor: Visitor | undefined;
    const answers = new OrderedAnswers(socket);
    socket.serve(parseClientMessage, message => {
      if (message.type === 'hello') {
        welcomed = this.#welcome(socket, game, message);
        welcomed.then(admitted => (visitor = admitted), socket.fail);
      } else if (message.type === 'input' && welcomed) {
        const { input, command } = message;
        const answer = answers.expect();
        const accept = ({ revision, repeated }: Accepted): void => answer({ type: 'ack', input, revision, repeated });
        const refuse = (error: unknown): void => answer(refusalOf(input, error, socket));
        const submit = (sender: Visitor): void => {
          // The watch must know at once that this input came here, and not to another server.
          sender.lastInput = Math.max(sender.lastInput, input);
          this.#batches.add(() => void this.#send(socket, sender, input, command).then(accept, refuse));
        };
        if (visitor) submit(visitor);
        else welcomed.then(submit, refuse);
      }
    });
  }

  async #welcome(socket: LiveSocket, game: string, hello: Hello): Promise<Visitor> {
    const { door, commands } = this;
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

    if (follow !== 'events') {
      // A seat's answers must not wait for the relay.
      const request = sender === 'guest' ? socket.request.raw : undefined;
      const spectator = { request, connection: socket, caller, game, format: follow, after: view.revision };
      this.spectators.serve(spectator).catch(socket.fail);
    } else {
      const write = (bytes: Buffer, taken: () => void): void =>
        socket.writeWithin(Math.max(this.#batches.newsWaitMs, mayWaitMs()), bytes, taken);
      sendEvents(this.subscriptions, game, after, eventsMessage, { write, closed: socket.closed }).catch(socket.fail);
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

  async #send(socket: LiveSocket, visitor: Visitor, input: number, command: unknown): Promise<Accepted> {
    const { sender, actor, aggregate } = visitor;
    if (isForGuests(aggregate.rulebook, command)) {
      throw new ScorebookError('command.invalid', 'This command earns a token, so send it over HTTP.');
    }
    if (sender === 'guest') throw new ScorebookError('access.token-needed', 'A socket without a token only reads.');
    // The check reads the league, and later inputs would overtake this one meanwhile.
    if (needsLaneCheck(visitor.identity, command))
      throw new ScorebookError('access.forbidden', "With a lane's link, send this command over HTTP.");
    const sending = { sender, actor, input };
    const storing = this.meter.send(socket.address, aggregate.game, command, sending);
    return this.names.after(storing, aggregate.game, command, { sender, actor });
  }
}

function refusalOf(input: number, error: unknown, socket: LiveSocket): Answer {
  const { code, message } = tellable(error, socket.request.log);
  const advice = questionsOf(error).length > 0 ? ' To answer, send the command over HTTP.' : '';
  return { type: 'refused', input, code, message: message + advice };
}

/** Inputs are decided without waiting for one another, but a quick refusal must not overtake an earlier answer. */
class OrderedAnswers {
  readonly #places: { answer: Answer | undefined }[] = [];

  constructor(private readonly socket: LiveSocket) {}

  /** Keeps a place for the next input's answer, and returns the way to fill it. */
  expect(): (answer: Answer) => void {
    const [places, place] = [this.#places, { answer: undefined as Answer | undefined }];
    if (places.push(place) === mostUnanswered) this.socket.pause();
    return answer => {
      place.answer = answer;
      while (places[0]?.answer) {
        this.socket.send(places[0].answer);
        if (places.length === mostUnanswered) this.socket.resume();
        places.shift();
      }
    };
  }
}
