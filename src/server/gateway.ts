import type { CommandService } from '../operations/games/command-service.js';
import type { QueryService } from '../operations/games/query-service.js';
import type { AggregateState } from '../commands/aggregate.js';
import type { Accepted, Sending } from '../commands/handler.js';
import { commandType } from '../commands/parse.js';
import type { Rulebook } from '../commands/rulebook.js';
import type { Event } from '../domain/decider.js';
import { seatOf, type Sender } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { unknownGame } from '../history/line.js';
import { categoryOf } from '../history/streams.js';
import { namesInvited } from './invitations.js';
import { sizes, type Limits } from './limits.js';
import { RunningMatches } from './running-matches.js';
import type { Tokens } from './tokens.js';

export interface Caller {
  readonly address: string;
  readonly token?: string;
  readonly commandId?: string;
  readonly expectedRevision?: number;
}

/** A durable command, with the token that it earned, if any. */
export type Granted = Accepted & { readonly token?: string };

/** The way from the network to the command handler: it settles who is sending, and how often they may. */
export class CommandGateway {
  readonly #running: RunningMatches;

  constructor(
    private readonly commands: CommandService,
    private readonly queries: QueryService,
    private readonly tokens: Tokens,
    private readonly limits: Limits,
  ) {
    this.#running = new RunningMatches(commands);
  }

  async create(command: unknown, { address, commandId }: Caller): Promise<Granted> {
    this.limits.games.spend(address);
    const accepted = await this.commands.create([command], { sender: 'guest', commandId });
    return { ...accepted, token: this.tokens.issue(accepted.game, 'host') };
  }

  async send(game: string, command: unknown, { address, token, ...sending }: Caller): Promise<Granted> {
    let sender: Sender = 'guest';
    let invited = false;
    try {
      requireGame(game);
      const open = isForGuests(await this.commands.rulebookOf(game), command);
      invited = open && token !== undefined && namesInvited(await this.commands.load(game), command);
      if (!open || invited) sender = this.tokens.senderOf(game, token);
    } finally {
      // Whoever has not proved a token, and so also a wrong guess at one, counts against their address.
      if (sender === 'guest') this.limits.requests.spend(address);
    }
    const accepted = await this.submit(game, command, address, { sender, ...sending });
    // A host may seat an invited player, but does not become them.
    if (invited && seatOf(sender)) return { ...accepted, token: (await this.#seatToken(accepted)) ?? token };
    return sender === 'guest' ? { ...accepted, token: await this.#seatToken(accepted) } : accepted;
  }

  /** A socket's input. It enters the game's queue before this returns, so inputs keep their order. */
  async input(
    { game, rulebook }: AggregateState,
    command: unknown,
    address: string,
    sender: Sender,
    input: number,
  ): Promise<Accepted> {
    if (isForGuests(rulebook, command)) {
      throw new ScorebookError('command.invalid', 'This command earns a token, so send it over HTTP.');
    }
    if (sender === 'guest') throw new ScorebookError('access.token-needed', 'A socket without a token only reads.');
    return this.submit(game, command, address, { sender, input });
  }

  async identify(game: string, token: string | undefined): Promise<Sender> {
    try {
      return this.tokens.senderOf(game, token);
    } catch (error) {
      // That there is no such game is the more useful thing to hear.
      await this.queries.require(game);
      throw error;
    }
  }

  /** For a sender who is settled already. */
  submit(game: string, command: unknown, address: string, sending: Sending): Promise<Accepted> {
    requireGame(game);
    if (sending.sender !== 'guest') this.limits.commands.spend(`${sending.sender} ${game}`);
    const eventLimit = sending.sender === 'operator' ? undefined : sizes.eventsInGame;
    const send = (): Promise<Accepted> => this.commands.send(game, [command], { ...sending, eventLimit });
    const match = this.limits.lifted ? undefined : this.commands.lastSeen(game);
    return match ? this.#running.admit(address, match, commandType(command), send) : send();
  }

  async #seatToken({ game, lines }: Accepted): Promise<string | undefined> {
    const { seats } = await this.commands.rulebookOf(game);
    const seat = lines.map(line => seats?.given(JSON.parse(line) as Event)).find(given => given !== undefined);
    return seat === undefined ? undefined : this.tokens.issue(game, `seat:${seat}`);
  }
}

/** A league's commands have their own way in, which checks what a secretary may reach. */
function requireGame(stream: string): void {
  if (categoryOf(stream) !== 'game') throw unknownGame(stream);
}

/** Such a command is a guest's whatever token comes with it, so that a repeat finds the first and its token. */
function isForGuests({ roles }: Rulebook, command: unknown): boolean {
  const type = commandType(command);
  return Object.hasOwn(roles, type) && roles[type]?.includes('guest') === true;
}
