import { LRUCache } from 'lru-cache';
import { ScorebookError } from '../errors/scorebook-error.js';
import { Backlog } from './stalls.js';

const kibibyte = 1024;

export const sizes = {
  body: 64 * kibibyte,
  socketMessage: 16 * kibibyte,
  eventsInGame: 1_000_000,
  socketsBeforeHello: 4000,
};

const costly = { each: 32, all: 64 };

/** What readers have, and writers have again, so that neither can use up the other's. */
export class Share {
  readonly games = new Rate('limit.games', 'new games from one address', { burst: 300, perSecond: 2 });
  readonly requests = new Rate('limit.requests', 'requests from one address', { burst: 3000, perSecond: 500 });
  readonly connections = new ConcurrencyLimit('limit.connections', 'live connections', { each: 2000, all: 8000 });
  readonly uploads = new ConcurrencyLimit('limit.uploads', 'files being checked', { each: 4, all: 6 });
  readonly audits: ConcurrencyLimit;
  readonly backlog = new Backlog();

  constructor(longWork: string) {
    this.audits = new ConcurrencyLimit('limit.audits', `${longWork} under way`, costly);
  }
}

/** How much one server lets its callers do. */
export class Limits {
  lifted = false;
  /** For all reading, and for whatever else a caller without a token does. */
  readonly reading = new Share('audits');
  readonly writing = new Share('changes to leagues');
  /** By token, since a whole bowling centre may share one address. */
  readonly commands = new Rate('limit.commands', 'commands with one token', { burst: 600, perSecond: 200 });
  readonly downloads = new ConcurrencyLimit('limit.connections', 'long downloads', { each: 64, all: 128 });
  /** A watch may last for days, and so does not take the place of an audit. */
  readonly costlyWatches = new ConcurrencyLimit('limit.audits', 'costly queries being watched', costly);

  /** Lifts the rates and each address's share. The totals stay, because they bound the server's memory. */
  lift(): void {
    this.lifted = true;
    const shared = [this.reading, this.writing].flatMap(share => [
      share.games,
      share.requests,
      share.connections,
      share.uploads,
      share.audits,
    ]);
    for (const limit of [...shared, this.commands, this.downloads, this.costlyWatches]) limit.lifted = true;
  }
}

/** A token bucket for each caller. */
class Rate {
  lifted = false;
  readonly #buckets = new LRUCache<string, { left: number; at: number }>({ max: 20_000 });

  constructor(
    private readonly code: string,
    private readonly what: string,
    private readonly allowed: { readonly burst: number; readonly perSecond: number },
  ) {}

  spend(caller: string): void {
    if (this.lifted) return;
    const { burst, perSecond } = this.allowed;
    const now = performance.now();
    const bucket = this.#buckets.get(caller) ?? { left: burst, at: now };
    const left = Math.min(burst, bucket.left + ((now - bucket.at) / 1000) * perSecond);
    if (left < 1) {
      const message = `Too many ${this.what}: the limit is ${burst} at once, then ${perSecond} a second.`;
      throw new ScorebookError(this.code, message);
    }
    this.#buckets.set(caller, { left: left - 1, at: now });
  }
}

/** A limit on what goes on at the same time. */
export class ConcurrencyLimit {
  lifted = false;
  readonly #taken = new Map<string, number>();
  #total = 0;

  constructor(
    private readonly code: string,
    private readonly what: string,
    private readonly places: { readonly each: number; readonly all: number },
  ) {}

  /** Takes a place, and gives it back when the visit closes. */
  enter(address: string, visit: { once(event: 'close', listener: () => void): unknown }): void {
    const { each, all } = this.places;
    if (this.#total >= all) throw this.#full(`${all} on this server`);
    if (!this.lifted && (this.#taken.get(address) ?? 0) >= each) throw this.#full(`${each} from one address`);
    this.#count(address, 1);
    visit.once('close', () => this.#count(address, -1));
  }

  #count(address: string, change: number): void {
    const taken = (this.#taken.get(address) ?? 0) + change;
    this.#total += change;
    if (taken > 0) this.#taken.set(address, taken);
    else this.#taken.delete(address);
  }

  #full(limit: string): ScorebookError {
    return new ScorebookError(this.code, `Too many ${this.what}: the limit is ${limit}. Try again shortly.`);
  }
}
