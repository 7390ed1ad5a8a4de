import type { CommandService } from '../services/games/command-service.js';
import { dueTime, type AggregateState } from '../commands/aggregate.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { matchOf } from './connection-watch.js';

/** Rows a second, for all the stones of one address's matches. */
const mostFalls = 3000;
/** These start no clock, and are how a match is ended or held. */
const alwaysAllowed = new Set([
  'AbandonGame',
  'AwardMatch',
  'LeaveMatch',
  'OpenDispute',
  'PauseMatch',
  'ResolveDispute',
]);

interface Started {
  readonly game: string;
  readonly falls: number;
  underWay: boolean;
}

/** A running match writes by itself, with nobody there. This limits how much one address may set going. */
export class RunningMatches {
  readonly #byAddress = new Map<string, Set<Started>>();
  #sweepAt = 0;

  constructor(private readonly commands: Pick<CommandService, 'lastSeen'>) {}

  /** Sends a command, unless it might start a match for which the address has no room. */
  admit<Answer>(address: string, match: AggregateState, type: string, send: () => Promise<Answer>): Promise<Answer> {
    if (dueTime(match) !== undefined || alwaysAllowed.has(type)) return send();
    const own = { game: match.game, falls: match.rulebook.fallsPerSecond?.(match.state) ?? 0, underWay: true };
    if (own.falls === 0) return send();

    const started = this.#stillRunning(address);
    const falls = new Map([...started, own].map(each => [each.game, each.falls]));
    if ([...falls.values()].reduce((sum, each) => sum + each) > mostFalls) {
      const limit = `together their stones may fall ${mostFalls} rows a second`;
      throw new ScorebookError('limit.matches', `Too many matches from one address: ${limit}. End or pause one first.`);
    }
    this.#byAddress.set(address, started.add(own));
    this.#sweep();
    return send().finally(() => (own.underWay = false));
  }

  #stillRunning(address: string): Set<Started> {
    const started = this.#byAddress.get(address) ?? new Set();
    const seen = new Set<string>();
    for (const each of started) {
      if (each.underWay) continue;
      const match = this.commands.lastSeen(each.game);
      // One that waits for a player resumes by itself.
      const runs = match && (dueTime(match) !== undefined || matchOf(match)?.wait);
      if (!runs || seen.has(each.game)) started.delete(each);
      seen.add(each.game);
    }
    if (started.size === 0) this.#byAddress.delete(address);
    return started;
  }

  /** Forgets the addresses whose matches have ended, each time that their number has doubled. */
  #sweep(): void {
    if (this.#byAddress.size < this.#sweepAt) return;
    for (const address of this.#byAddress.keys()) this.#stillRunning(address);
    this.#sweepAt = 2 * this.#byAddress.size + 1;
  }
}
