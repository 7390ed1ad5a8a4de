import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { isRefused, ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../io/json.js';
import type { EventStore } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import { abandonLeftovers, type Unfinished } from './leftovers.js';
import type { LeagueReader } from './reader.js';

export const lockName = 'league-lock';
const [leaseMs, renewalMs, pollMs] = [5000, 1000, 10];
const mostDeeds = 100;

const stored = z.object({
  holder: z.string(),
  /** In milliseconds since 1970. It is 0 once its holder has failed. */
  until: z.number(),
  /** The deeds that may have left games behind, all of which are after the cursor `since`. */
  deeds: z.array(z.string()),
  since: z.string().optional(),
});

export interface Lease {
  /** False if this process stalled for so long that another has taken the lock. */
  renew(): Promise<boolean>;
  /** Says that the deed may have stored games that it will not take. */
  noteLeftovers(): void;
}

/**
 * Lets one process at a time change which games count, since that spans streams: two leagues, or a league and the
 * hidden games. It is a lease in the store's metadata. Whoever takes it from a holder that failed clears up after them.
 */
export class WriteLock {
  readonly #inTurn = pLimit(1);
  #firstLook: Promise<void> | undefined;

  constructor(
    private readonly store: EventStore,
    private readonly commands: CommandService,
    private readonly leagues: LeagueReader,
  ) {}

  /** `deed` is the id with which `work` stamps the games that it creates. */
  hold<Result>(deed: string | undefined, work: (lease: Lease) => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => this.#hold(deed, work));
  }

  /** Clears up after a holder that failed, if there is one. */
  async clearUp(): Promise<void> {
    const left = await this.#read();
    if (left && left.until <= this.commands.now()) await this.hold(undefined, async () => {});
  }

  /** The same before a query, which is answered even if the store cannot be written to. */
  async clearUpToRead(): Promise<void> {
    // A holder in this process clears up for itself, and may be the one who asks.
    if (this.#inTurn.activeCount > 0) return;
    try {
      await (this.#firstLook ??= this.#awaitSignOfLife().catch(() => {}));
      await this.clearUp();
    } catch (error) {
      if (!(error instanceof ScorebookError)) throw error;
    }
  }

  /** A process that has just started may follow one that was killed, whose lease has some seconds to run. */
  async #awaitSignOfLife(): Promise<void> {
    const first = await this.#read();
    const end = performance.now() + leaseMs;
    while (first && first.until > this.commands.now() && performance.now() < end) {
      await sleep(pollMs);
      if ((await this.#read())?.until !== first.until) return;
    }
  }

  async #read(): Promise<z.output<typeof stored> | undefined> {
    const text = await this.store.getMetadata(lockName);
    return text === undefined ? undefined : stored.safeParse(parseObject(text)).data;
  }

  /** `own` is what this process left, when it held the lock just now and lost it. */
  async #hold<Result>(
    deed: string | undefined,
    work: (lease: Lease) => Promise<Result>,
    own?: Unfinished,
  ): Promise<Result> {
    const { store, commands } = this;
    const { lock, wasLeft } = await this.#acquire(deed, own);
    let [text, mustClearUp] = [JSON.stringify(lock), wasLeft];
    const oneAtATime = pLimit(1);
    const swap = (until: number | undefined): Promise<boolean> =>
      oneAtATime(async () => {
        const wanted = until === undefined ? undefined : JSON.stringify({ ...lock, until });
        const isHeld = (await store.swapMetadata(lockName, text, wanted)) === wanted;
        if (isHeld && wanted) text = wanted;
        return isHeld;
      });
    // A swap that fails only lets the lease run out.
    const tryToSwap = (until: number | undefined): Promise<boolean> => swap(until).catch(() => false);
    const renewing = setInterval(() => void tryToSwap(commands.now() + leaseMs), renewalMs);
    const renew = (): Promise<boolean> => swap(commands.now() + leaseMs);

    let isClean = false;
    try {
      const [outcome] = await Promise.allSettled([work({ renew, noteLeftovers: () => void (mustClearUp = true) })]);
      // What a failing store cut short is left for the same deed to finish.
      if (outcome.status === 'rejected' && !isRefused(outcome.reason)) throw outcome.reason;
      const isLost = (): Promise<boolean> => oneAtATime(async () => (await store.getMetadata(lockName)) !== text);
      if (mustClearUp && (await renew())) await abandonLeftovers(store, commands, this.leagues, lock);
      // Whoever took the lock has cleared up after a deed that then went on.
      else if (deed && (await isLost())) await this.#hold(undefined, async () => {}, lock);
      isClean = true;
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    } finally {
      clearInterval(renewing);
      await tryToSwap(isClean ? undefined : 0);
    }
  }

  async #acquire(
    deed: string | undefined,
    own?: Unfinished,
  ): Promise<{ lock: z.output<typeof stored>; wasLeft: boolean }> {
    const { store, commands } = this;
    let seen = { text: undefined as string | undefined, at: 0 };
    for (;;) {
      const text = await store.getMetadata(lockName);
      if (text !== seen.text) seen = { text, at: performance.now() };
      const left = text === undefined ? undefined : stored.safeParse(parseObject(text)).data;
      // The holder's clock may be far ahead of ours, so a lease that is never renewed runs out too.
      if (left && left.until > commands.now() && performance.now() - seen.at < leaseMs) {
        await sleep(pollMs);
        continue;
      }
      const earlier = own ?? left;
      const lock = {
        holder: randomUUID(),
        until: commands.now() + leaseMs,
        deeds: [...new Set([...(left?.deeds ?? []), ...(own?.deeds ?? []), ...(deed ? [deed] : [])])].slice(-mostDeeds),
        since: earlier ? earlier.since : await store.endCursor(),
      };
      const wanted = JSON.stringify(lock);
      if ((await store.swapMetadata(lockName, text, wanted)) === wanted)
        return { lock, wasLeft: earlier !== undefined };
    }
  }
}
