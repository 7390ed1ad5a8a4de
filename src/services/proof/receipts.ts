import { formatReceipt, jointStatement, pinsOf } from '../../audit/receipt.js';
import type { AnyReceipt, JointReceipt, Pin, Receipt } from '../../audit/report.js';
import type { AggregateState } from '../../commands/aggregate.js';
import type { CommandHandler } from '../../commands/handler.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseEvent } from '../../history/line.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import { yielding } from '../../runtime/yielding.js';
import type { EventStore } from '../../store/event-store.js';
import type { KeyRing } from '../access/keys.js';
import type { Exports } from '../files/exports.js';
import type { Reach } from '../members.js';
import type { Part, Scopes, Subject } from '../scopes.js';

/** Signs the receipts that pin a scope's histories, and gives those histories with them as evidence. */
export class Receipts implements Traceable<Pick<Receipts, 'withMembers'>> {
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

  /** All who watch share one answer, so it cannot hold members that only some of them may read. */
  traced(reads: Reads): Pick<Receipts, 'withMembers'> {
    const refuse = (): never => {
      throw new ScorebookError('query.invalid', 'The receipt of a game that is made of games cannot be watched.');
    };
    return {
      withMembers: game => {
        reads.streams.push(game);
        return this.withMembers(game, refuse);
      },
    };
  }

  /** A game's own history, whatever it is made of. */
  async ofGame(game: string): Promise<Receipt> {
    return this.#sign(await this.handler.loadChecked(game));
  }

  /** The same, with any members. `reachOf` is called only for a game whose definition has them. */
  async withMembers(game: string, reachOf: () => Promise<Reach>): Promise<Receipt> {
    const aggregate = await this.handler.loadChecked(game);
    if (!aggregate.rulebook.members) return this.#sign(aggregate);
    const scope = await this.scopes.game(game, await reachOf());
    const [own, ...members] = (await this.#pinsOf(scope)) as [Required<Pin>, ...Pin[]];
    return (await this.keys.get()).signer.sign({ ...own, members });
  }

  async #sign(aggregate: AggregateState): Promise<Receipt> {
    const { signer } = await this.keys.get();
    const receipt = this.#signed.get(aggregate) ?? signer.sign(pinOf(aggregate));
    const lineage = this.#lineages.get(aggregate.ids) ?? new Set<string>();
    this.#signed.set(aggregate, receipt);
    this.#lineages.set(aggregate.ids, lineage.add(receipt.hash));
    return receipt;
  }

  /** Whether this process signed that hash of a game, and has seen the game grow from it. */
  async hasGrownFrom(game: string, hash: string): Promise<boolean> {
    return this.#lineages.get((await this.handler.loadChecked(game)).ids)?.has(hash) ?? false;
  }

  /** One receipt for every stream of a series or a league. */
  async joint(subject: Subject): Promise<JointReceipt> {
    const { kind, name } = subject;
    const games = await this.#pinsOf(subject);
    const { signer } = await this.keys.get();
    const statement = jointStatement({ kind: kind as JointReceipt['kind'], name, games, key: signer.key });
    return JSON.parse(await signer.signJointly(statement)) as JointReceipt;
  }

  /** Every history that a receipt covers, as far as it does, and then the receipt. */
  async *evidence(receipt: AnyReceipt, after?: number): AsyncIterable<string> {
    const { kind, name } = 'games' in receipt ? receipt : { kind: 'game' as const, name: receipt.game };
    yield* this.exports.history({ kind, name, parts: pinsOf(receipt) as [Pin, ...Pin[]] }, after);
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

  /** A league's games and a game's members may be too many to replay, so their scores are not signed. */
  async #pinsOf({ kind, name, parts, gaps: [gap] = [] }: Subject): Promise<Pin[]> {
    if (gap) throw gap;
    const pins: Pin[] = [];
    for await (const part of yielding(parts)) {
      const hasScores = kind !== 'league' && !part.isMember;
      const pin = hasScores
        ? pinOf(part.aggregate ?? (await this.handler.loadChecked(part.game)))
        : await this.#lastOf(part);
      if (pin) pins.push(pin);
      else if (!part.mayBeMissing)
        throw new ScorebookError('game.unknown', `Game ${part.game} counts in ${name}, but is not in this store.`);
    }
    return pins;
  }

  async #lastOf(part: Part): Promise<Pin | undefined> {
    const pages = this.scopes.linesOf(part);
    let [last, revision] = ['', -1];
    // Members are read on the thread that keeps the pace, and a match is long.
    for await (const page of part.isMember ? yielding(pages) : pages)
      [last, revision] = [page.at(-1) ?? last, revision + page.length];
    return revision < 0 ? undefined : { game: part.game, revision, hash: parseEvent(last, part.game, revision).hash };
  }
}

function pinOf({ game, revision, hash, rulebook, state }: AggregateState): Required<Pin> {
  return { game, revision, hash, scores: Object.fromEntries(rulebook.decider.scores(state)) };
}
