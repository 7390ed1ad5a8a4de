import { formatReceipt, jointStatement } from '../../audit/receipt.js';
import type { AnyReceipt, JointReceipt, Pin, Receipt } from '../../audit/report.js';
import type { AggregateState } from '../../commands/aggregate.js';
import type { CommandHandler } from '../../commands/handler.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseEvent } from '../../history/line.js';
import { yielding } from '../../runtime/yielding.js';
import type { EventStore } from '../../store/event-store.js';
import type { KeyRing } from '../access/keys.js';
import type { Exports } from '../files/exports.js';
import type { Part, Scopes, Subject } from '../scopes.js';

/** Signs the receipts that pin a scope's histories, and gives those histories with them as evidence. */
export class Receipts {
  /** However many people follow a game, each revision is signed once. */
  readonly #signed = new WeakMap<AggregateState, Receipt>();
  /**
   * The hashes that were signed for a game since this process last read it from the start. All the aggregates that
   * grew from one such reading share their `ids` object, which is therefore the key.
   */
  readonly #lineages = new WeakMap<AggregateState['ids'], Set<string>>();

  constructor(
    private readonly store: EventStore,
    private readonly handler: CommandHandler,
    private readonly keys: KeyRing,
    private readonly scopes: Scopes,
    private readonly exports: Exports,
  ) {}

  async ofGame(game: string): Promise<Receipt> {
    const aggregate = await this.handler.load(game);
    const { signer } = await this.keys.get();
    const receipt = this.#signed.get(aggregate) ?? signer.sign(pinOf(aggregate));
    const lineage = this.#lineages.get(aggregate.ids) ?? new Set<string>();
    this.#signed.set(aggregate, receipt);
    this.#lineages.set(aggregate.ids, lineage.add(receipt.hash));
    return receipt;
  }

  /** Whether this process signed that hash of a game, and has seen the game grow from it. */
  async hasGrownFrom(game: string, hash: string): Promise<boolean> {
    return this.#lineages.get((await this.handler.load(game)).ids)?.has(hash) ?? false;
  }

  /** One receipt for every stream of a scope. A league has too many games to replay, so its receipt signs no scores. */
  async joint({ kind, name, parts }: Subject): Promise<JointReceipt> {
    const games: Pin[] = [];
    for await (const part of yielding(parts)) {
      const pin = kind === 'league' ? await this.#lastOf(part) : pinOf(await this.handler.load(part.game));
      if (pin) games.push(pin);
      else if (!part.mayBeMissing)
        throw new ScorebookError('game.unknown', `Game ${part.game} counts in ${name}, but is not in this store.`);
    }
    const { signer } = await this.keys.get();
    const statement = jointStatement({ kind: kind as JointReceipt['kind'], name, games, key: signer.key });
    return JSON.parse(await signer.signJointly(statement)) as JointReceipt;
  }

  /** Every history that a receipt covers, as far as it does, and then the receipt. */
  async *evidence(receipt: AnyReceipt, after?: number): AsyncIterable<string> {
    const { kind, name, games } = 'games' in receipt ? receipt : { kind: 'game' as const, name: '', games: [receipt] };
    yield* this.exports.history({ kind, name, parts: games as [Pin, ...Pin[]] }, after);
    yield `${formatReceipt(receipt)}\n`;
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

  async #lastOf(part: Part): Promise<Pin | undefined> {
    let [last, revision] = ['', -1];
    for await (const page of this.scopes.linesOf(part))
      [last, revision] = [page.at(-1) ?? last, revision + page.length];
    return revision < 0 ? undefined : { game: part.game, revision, hash: parseEvent(last, part.game, revision).hash };
  }
}

function pinOf({ game, revision, hash, rulebook, state }: AggregateState): Required<Pin> {
  return { game, revision, hash, scores: Object.fromEntries(rulebook.decider.scores(state)) };
}
