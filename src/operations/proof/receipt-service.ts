import { formatReceipt, jointStatement } from '../../audit/receipt.js';
import type { AnyReceipt, JointReceipt, Pin, Receipt } from '../../audit/report.js';
import type { AggregateState } from '../../commands/aggregate.js';
import type { CommandHandler } from '../../commands/handler.js';
import { gamesEverTaken, gamesOf } from '../../domain/league/state.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { formatHistory } from '../../history/file.js';
import { parseEvent } from '../../history/line.js';
import type { Lazy } from '../../concurrency/lazy.js';
import type { EventStore } from '../../store/event-store.js';
import type { Keys } from '../access/keys.js';
import type { LeagueQueries } from '../leagues/queries.js';
import type { LeagueReader } from '../leagues/reader.js';
import type { SeriesChain } from '../series/chain.js';
import { storedHistories } from './stored-histories.js';

interface EvidenceOptions {
  readonly after?: number | undefined;
  readonly signed?: string | undefined;
  readonly onUnsigned?: (cause: ScorebookError) => void;
}

/** Signs the receipts that pin a history, and gives histories with them as evidence. */
export class ReceiptService {
  /** However many people follow a game, each revision is signed once. */
  readonly #signed = new WeakMap<AggregateState, Receipt>();
  /** The hashes signed for a game since it was last read whole. Its aggregates share `ids` for just so long. */
  readonly #lineages = new WeakMap<AggregateState['ids'], Set<string>>();

  constructor(
    private readonly store: EventStore,
    private readonly handler: CommandHandler,
    private readonly keys: Lazy<Keys>,
    private readonly chain: SeriesChain,
    private readonly leagues: LeagueReader,
    private readonly leagueQueries: LeagueQueries,
  ) {}

  async receipt(game: string): Promise<Receipt> {
    return structuredClone(await this.#sign(await this.handler.load(game)));
  }

  /** One receipt for every game of the series that this one is in. */
  async seriesReceipt(game: string): Promise<JointReceipt> {
    await this.handler.load(game);
    const games: Pin[] = [];
    for (const each of await this.chain.around(game)) games.push(pinOf(await this.handler.load(each)));
    const { signer } = await this.keys.get();
    const statement = jointStatement({ kind: 'series', name: games[0]?.game ?? game, games, key: signer.key });
    return JSON.parse(await signer.signJointly(statement)) as JointReceipt;
  }

  /** One receipt, as text, for a league and every game that it has taken. A server has a worker `state` it. */
  async leagueReceipt(name: string, state = (key: string) => this.leagueStatement(name, key)): Promise<string> {
    const { signer } = await this.keys.get();
    return signer.signJointly(await state(signer.key));
  }

  async leagueStatement(name: string, key: string): Promise<string> {
    const { stream, state, revision } = await this.leagues.head(name);
    const games: Pin[] = [];
    for await (const { game, lines } of storedHistories(this.store, [stream, ...gamesEverTaken(state)])) {
      // The league may have taken more games since its head was read.
      const last = game === stream ? revision : lines.length - 1;
      games.push({ game, revision: last, hash: parseEvent(lines[last] ?? '', game, last).hash });
    }
    const signed = new Set(games.map(({ game }) => game));
    const missing = gamesOf(state).find(game => !signed.has(game));
    if (missing)
      throw new ScorebookError('game.unknown', `Game ${missing} counts in ${state.name}, but is not in this store.`);
    return jointStatement({ kind: 'league', name: state.name, games, key });
  }

  /** A league's export, and then a receipt that was made before it. */
  async *leagueEvidence(name: string, receipt: string): AsyncIterable<string> {
    yield* this.leagueQueries.export(name);
    yield `${receipt}\n`;
  }

  /**
   * A game's events after a revision, and then the receipt for the last of them. A game that is too damaged to be
   * signed still gives its events. If this process has seen the game grow from the hash that it `signed`, it gives the
   * receipt alone.
   */
  async evidence(
    game: string,
    { after = -1, signed = '', onUnsigned }: EvidenceOptions,
  ): Promise<AsyncIterable<string>> {
    try {
      const aggregate = await this.handler.load(game);
      const known = this.#lineages.get(aggregate.ids)?.has(signed);
      const receipt = await this.#sign(aggregate);
      return this.#enclosing(known ? [] : [receipt], after, receipt);
    } catch (error) {
      if (!(error instanceof ScorebookError) || !hasCode(error, 'history.damaged', 'history.too-new')) throw error;
      onUnsigned?.(error);
      return this.#enclosing([{ game, revision: Infinity }], after);
    }
  }

  /** Every history that a receipt covers, and then the receipt. */
  jointEvidence(receipt: JointReceipt): AsyncIterable<string> {
    return this.#enclosing(receipt.games, -1, receipt);
  }

  async publicKey(): Promise<string> {
    return (await this.keys.get()).signer.key;
  }

  /** The same for a reader, who may lack the secret, and for whom no data folder should be made. */
  async storedKey(): Promise<string> {
    const known = await this.store.getMetadata('key');
    if (known !== undefined) return known;
    for await (const _ of this.store.games()) return this.publicKey();
    throw new ScorebookError('secret.missing', 'There are no games here yet, and so no key.');
  }

  async #sign(aggregate: AggregateState): Promise<Receipt> {
    const { signer } = await this.keys.get();
    const receipt = this.#signed.get(aggregate) ?? signer.sign(pinOf(aggregate));
    this.#signed.set(aggregate, receipt);
    this.#lineages.set(aggregate.ids, (this.#lineages.get(aggregate.ids) ?? new Set<string>()).add(receipt.hash));
    return receipt;
  }

  async *#enclosing(
    ends: readonly Pick<Pin, 'game' | 'revision'>[],
    after: number,
    receipt?: AnyReceipt,
  ): AsyncIterable<string> {
    for (const { game, revision } of ends) {
      let left = revision - after;
      for await (const page of left > 0 ? this.store.read(game, after + 1) : []) {
        yield formatHistory(page.slice(0, left));
        if ((left -= page.length) <= 0) break;
      }
    }
    if (receipt) yield `${formatReceipt(receipt)}\n`;
  }
}

function pinOf({ game, revision, hash, rulebook, state }: AggregateState): Required<Pin> {
  return { game, revision, hash, scores: Object.fromEntries(rulebook.decider.scores(state)) };
}
