import { signedReceipt } from '../../audit/receipt.js';
import type { AnyReceipt, Pin, Receipt } from '../../audit/report.js';
import { leadsTo, mostWanted, signedReceiptOf, type Update, type Wanted } from '../../audit/update.js';
import { departureOf, type Departure } from '../../audit/versions.js';
import { slicesOf } from '../../concurrency/slices.js';
import { gamesEverTaken } from '../../domain/league/state.js';
import type { StreamType } from '../../games/stream-types.js';
import { isUnreadable, parseEvent, parsePage } from '../../history/line.js';
import { allLines } from '../../history/loader.js';
import { categoryOf } from '../../history/streams.js';
import { sameJson } from '../../io/json.js';
import { leagueOf } from '../../projections/league/history.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import { readSome } from '../../store/subscriptions.js';
import { storeHistory } from '../files/history-import.js';
import { keepReceipt, keptLeagueReceipt, keptReceipt } from './marks.js';

/** The server that is followed. */
export interface Source {
  /** The key that its receipts must have. */
  readonly key: string;
  updates(wanted: readonly Wanted[], options?: { readonly recheck?: boolean }): AsyncIterable<readonly Update[]>;
}

/** One history as someone holds it, with the source's signature for it. */
export interface Version {
  readonly lines: readonly string[];
  readonly receipt?: AnyReceipt | undefined;
}

/** What became of one game or league. */
export type Outcome = { readonly game: string } & (
  | { readonly is: 'copied'; readonly events: number }
  | { readonly is: 'hidden' }
  /** The source gave no good receipt for what is new, or that does not follow from what came before. */
  | { readonly is: 'unsound' }
  /** `evidence` is the copy's version, the source's, and whatever else an audit of them needs. */
  | { readonly is: 'changed'; readonly departure: Departure; readonly evidence: readonly [Version, ...Version[]] }
);

/** How far the copy of a history goes. A kill may have left its receipt behind its lines. */
interface Held {
  readonly end: Pin;
  readonly receipt: Receipt | undefined;
}

/** Copies another server's histories into a store, taking only what that server signs, and giving nothing up. */
export class Mirror {
  constructor(
    private readonly types: readonly StreamType[],
    private readonly store: GuardedStore,
    private readonly source: Source,
  ) {}

  /** Brings games and leagues up to date. With `recheck`, the source first reads each of them from its start. */
  async *update(streams: readonly string[], recheck = false): AsyncIterable<Outcome> {
    for (const some of slicesOf(streams, mostWanted)) {
      const held = new Map<string, Held | undefined>();
      for (const game of some) held.set(game, await this.#held(game));
      const wanted = Array.from(held, ([game, each]) => ({ game, after: each?.end.revision ?? -1 }));
      for await (const updates of this.source.updates(wanted, { recheck })) {
        // So that a league never counts a game that the copy lacks, wherever the mirror is stopped.
        for (const update of updates) yield* this.update(await this.#gamesLacking(update));
        // Histories that are stored together share a commit.
        const isTaken = await Promise.all(updates.map(update => this.#take(update, held.get(update.game))));
        for (const [index, { game, lines, hidden }] of updates.entries()) {
          if (isTaken[index]) yield { game, is: 'copied', events: lines.length };
          else if (hidden) yield { game, is: 'hidden' };
          else if (held.get(game)) yield await this.#compare(game);
          else if (lines.length > 0) yield { game, is: 'unsound' };
        }
      }
    }
  }

  /** Keeps a league's one receipt for itself and all its games, which alone proves its tables. */
  async *takeLeagueReceipt(league: string, offered: unknown): AsyncIterable<Outcome> {
    const receipt = signedReceipt(offered);
    const pins = receipt && 'games' in receipt && receipt.key === this.source.key ? receipt.games : [];
    const ahead = await this.#notHeld(pins);
    yield* this.update(ahead.map(({ game }) => game));
    if (receipt && pins[0]?.game === league && (await this.#notHeld(ahead)).length === 0)
      await keepReceipt(this.store, receipt);
    else yield { game: league, is: 'unsound' };
  }

  async #notHeld(pins: readonly Pin[]): Promise<Pin[]> {
    const lacking: Pin[] = [];
    for (const pin of pins) {
      const [[line] = []] = await readSome(this.store.read(pin.game, pin.revision), 1);
      if (line === undefined || parseEvent(line, pin.game).hash !== pin.hash) lacking.push(pin);
    }
    return lacking;
  }

  async #held(game: string): Promise<Held | undefined> {
    const receipt = await keptReceipt(this.store, game);
    let last: string | undefined;
    for await (const page of this.store.read(game, receipt?.revision ?? 0)) last = page.at(-1);
    return last === undefined ? undefined : { end: parseEvent(last, game), receipt };
  }

  async #take({ game, lines, receipt: offered }: Update, held: Held | undefined): Promise<boolean> {
    if (held?.receipt && lines.length === 0 && offered && sameJson(offered, held.receipt))
      return held.receipt.revision === held.end.revision;
    const [receipt, first] = [signedReceiptOf(game, offered), (held?.end.revision ?? -1) + 1];
    if (receipt?.key !== this.source.key || receipt.revision + 1 !== first + lines.length) return false;
    if (!leadsTo(receipt, held?.end, lines)) return false;
    // One history has one score. If the hash stands and the score does not, a line was edited under it.
    if (held?.receipt?.hash === receipt.hash && !sameJson(held.receipt.scores, receipt.scores)) return false;
    if ((await storeHistory(this.store.forCopying, { game, lines }, first)).outcome === 'refused') return false;
    await keepReceipt(this.store, receipt);
    return true;
  }

  /** Fetches the whole of a history that does not follow from the copy, to see whether its past was changed. */
  async #compare(game: string): Promise<Outcome> {
    const kept = await this.#kept(game);
    for await (const [update] of this.source.updates([{ game, after: -1 }], { recheck: true })) {
      if (update?.hidden) return { game, is: 'hidden' };
      const present = { lines: update?.lines ?? [], receipt: signedReceiptOf(game, update?.receipt) };
      const departure = departureOf(this.types, game, kept.lines, present.lines);
      if (departure)
        return { game, is: 'changed', departure, evidence: [kept, present, ...(await this.#parts(game, kept))] };
    }
    return { game, is: 'unsound' };
  }

  /** A league's games, and its receipt for them all. Without them an audit would find each one missing. */
  async #parts(league: string, { lines }: Version): Promise<Version[]> {
    if (categoryOf(league) !== 'league') return [];
    const parts: Version[] = [];
    for (const game of gamesIn(league, lines)) parts.push(await this.#kept(game));
    return [...parts, { lines: [], receipt: await keptLeagueReceipt(this.store, league) }];
  }

  async #kept(game: string): Promise<Version> {
    return { lines: await allLines(this.store.read(game, 0)), receipt: await keptReceipt(this.store, game) };
  }

  async #gamesLacking({ game: league, lines }: Update): Promise<string[]> {
    if (categoryOf(league) !== 'league' || lines.length === 0) return [];
    const lacking: string[] = [];
    for (const game of gamesIn(league, [...(await allLines(this.store.read(league, 0))), ...lines]))
      if (categoryOf(game) === 'game' && !(await keptReceipt(this.store, game))) lacking.push(game);
    return lacking;
  }
}

/** A league of a newer release is copied all the same, and its games come with all the others. */
function gamesIn(league: string, lines: readonly string[]): string[] {
  try {
    return gamesEverTaken(leagueOf(parsePage(lines, league, 0)));
  } catch (error) {
    if (isUnreadable(error)) return [];
    throw error;
  }
}
