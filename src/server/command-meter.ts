import type { Accepted, Sending } from '../commands/handler.js';
import { commandType } from '../commands/parse.js';
import type { CommandService } from '../services/games/command-service.js';
import { sizes, type Limits } from './limits.js';
import { RunningMatches } from './running-matches.js';

/** Sends the commands of a server's callers, and counts each against their limits. */
export class CommandMeter {
  readonly #running: RunningMatches;

  constructor(
    private readonly commands: CommandService,
    private readonly limits: Limits,
  ) {
    this.#running = new RunningMatches(commands);
  }

  /** The command enters its game's queue before this returns, so a socket's inputs keep their order. */
  send(address: string, game: string, command: unknown, sending: Sending): Promise<Accepted> {
    if (sending.sender !== 'guest') this.limits.commands.spend(`${sending.sender} ${game}`);
    const eventLimit = sending.sender === 'operator' ? undefined : sizes.eventsInGame;
    // Not the spread first: Node 20 gives each such object a shape of its own, which makes every read of it slow.
    const send = (): Promise<Accepted> => this.commands.send(game, [command], { eventLimit, ...sending });
    const match = this.limits.lifted ? undefined : this.commands.lastSeen(game);
    return match ? this.#running.admit(address, match, commandType(command), send) : send();
  }
}
