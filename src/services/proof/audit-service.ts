import { auditHistory, type AuditClaims } from '../../audit/history.js';
import { withMembers, type MemberSource } from '../../audit/members.js';
import type { Others } from '../../audit/predecessor.js';
import type { GameAudit } from '../../audit/report.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { eventAt, lineAt } from '../../history/one-line.js';
import type { Input } from '../../io/source.js';
import type { StreamType } from '../../games/stream-types.js';
import { categoryOf } from '../../history/streams.js';
import type { GameReader } from '../../projections/reader.js';
import { job, type Job } from '../../runtime/job.js';
import type { Cores } from '../../runtime/threads/cores.js';
import type { EventStore, Page } from '../../store/event-store.js';
import { auditInput } from './audit-input.js';
import { about, answering, parseInquiry, questionsOn } from './auditing.js';
import type { BoundedOptions, Audits, Inquiry } from './auditing.js';
import { hiddenGame } from '../hiding/hidden-games.js';
import { withLeagues, type Archive } from '../leagues/auditing.js';
import { outOfReach, seriesWithin, type Reach } from '../members.js';
import type { Scope } from '../scopes.js';
import type { SeriesChain } from '../series/chain.js';
import { storedHistories } from './stored-histories.js';

type Ids = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

/** A short history comes along. A long one is read from the store, a few pages at a time. */
interface Audited {
  readonly game: string;
  readonly lines?: Page;
  readonly questions: AuditClaims;
}

const eventsInBatch = 2000;
const notStored = 'which this store does not hold';

/** Audits of what is stored. They trust no cache. */
export class AuditService {
  readonly #others: Others = (game, revision) => eventAt(this.store, game, revision);

  constructor(
    private readonly games: readonly StreamType[],
    private readonly store: EventStore,
    private readonly reader: GameReader,
    private readonly cores: Cores,
    private readonly chain: SeriesChain,
    private readonly withheld: ReadonlySet<string> = new Set(),
    private readonly reach: Reach = outOfReach(withheld),
  ) {}

  /** The same service, which refuses a receipt that would have it report on one of these games, and members out of reach. */
  without(withheld: ReadonlySet<string>, reach?: Reach): AuditService {
    return new AuditService(this.games, this.store, this.reader, this.cores, this.chain, withheld, reach);
  }

  /**
   * Each stream of a scope, and any others that a receipt given with it covers. A league comes after its games, with
   * its tables. Only a few histories are held at a time.
   */
  async *of(scope: Scope, options: BoundedOptions): Audits {
    const asked = await this.#inquiry(options);
    if (scope.kind === 'store') {
      const audits = withMembers(this.#each(this.store.games(), asked), this.#memberSource(asked));
      const archive: Archive = { ...asked, read: ids => storedHistories(this.store, ids) };
      yield* answering(asked, withLeagues(audits, archive), notStored);
      return;
    }
    const [{ game }, ...others] = scope.parts;
    const rest = others.map(part => part.game);
    const inquiry = about(asked, game, rest);
    await this.#requireReach(inquiry.receiptClaims.keys(), game, rest);
    // The audit finds a league's games and a game's members by itself, from a history that it has checked.
    yield* categoryOf(game) === 'league' ? this.#covered(inquiry, [game]) : this.#game(game, inquiry);
  }

  /** Anyone can sign a receipt, so the games that one names beyond the subject and its series must be in reach too. */
  async #requireReach(named: Iterable<string>, subject: string, parts: readonly string[]): Promise<void> {
    const own = new Set([subject, ...parts]);
    const others = [...named].filter(game => !own.has(game));
    const series = others.length > 0 ? await seriesWithin(() => {}, this.chain, subject) : [];
    for (const game of others) if (!series.includes(game) && (await lineAt(this.store, game, 0))) this.reach(game);
  }

  /** The key that this store's receipts are signed with, once it has signed any. */
  ownKey(): Promise<string | undefined> {
    return this.store.getMetadata('key');
  }

  async #inquiry(options: BoundedOptions, enclosed?: string): Promise<Inquiry> {
    const own = (enclosed ?? options.receipt) === undefined ? undefined : await this.ownKey();
    return parseInquiry(options, enclosed, { own, isStored: true, isPiecemeal: enclosed !== undefined });
  }

  async *#game(game: string, inquiry: Inquiry): Audits {
    const history = { game, pages: this.reader.lines(game), others: this.#others };
    const audit = await auditHistory(this.games, history, questionsOn(game, inquiry));
    // The claims are about this game alone.
    yield* answering({ ...inquiry, receiptClaims: new Map() }, [audit]);
    for await (const other of this.#covered({ ...inquiry, claims: new Map() }, [], audit)) {
      if (other !== audit) yield other;
    }
  }

  /** One of many stored games. It gives nothing for one that is not there. */
  async stored({ game, lines, questions }: Audited): Promise<GameAudit[]> {
    try {
      const history = { game, pages: lines ? [lines] : this.reader.lines(game), others: this.#others };
      return [await auditHistory(this.games, history, questions)];
    } catch (error) {
      return hasCode(error, 'game.unknown') ? [] : [unchecked(game, error)];
    }
  }

  /** The stored games that these receipts cover. */
  async *receipts(options: BoundedOptions, receipts: string): Audits {
    yield* this.#covered(await this.#inquiry(options, receipts));
  }

  /** A history file, a score sheet, or receipts. */
  file(input: Input, options: BoundedOptions): Audits {
    return auditInput(this.games, input, options, this);
  }

  /** These histories, those that the receipts cover, and the games of any league among them. One may be `done` already. */
  #covered(inquiry: Inquiry, more: readonly string[] = [], done?: GameAudit): Audits {
    for (const game of inquiry.receiptClaims.keys()) if (this.withheld.has(game)) throw hiddenGame(game);
    const begun = new Set([done?.game]);
    const auditRest = (games: Iterable<string>): AsyncIterable<GameAudit> => {
      const rest = [...new Set(games)].filter(game => !begun.has(game));
      for (const game of rest) begun.add(game);
      return this.#each([rest], inquiry);
    };
    async function* first(): AsyncIterable<GameAudit> {
      if (done) yield done;
      yield* auditRest([...more, ...inquiry.receiptClaims.keys()]);
    }
    return answering(
      inquiry,
      withLeagues(withMembers(first(), this.#memberSource(inquiry)), {
        ...inquiry,
        read: ids => storedHistories(this.store, ids),
        auditRest,
      }),
      notStored,
    );
  }

  #memberSource(inquiry: Inquiry): MemberSource {
    return {
      receiptClaims: inquiry.receiptClaims,
      auditMembers: (members, audited) => this.#each(this.#withSeries(members, audited), inquiry),
    };
  }

  async *#withSeries(members: readonly string[], audited: ReadonlySet<string>): AsyncIterable<string[]> {
    const found = new Set<string>();
    for (const member of members) {
      const games = found.has(member) ? [] : await seriesWithin(this.reach, this.chain, member);
      yield games.filter(game => !audited.has(game) && !found.has(game));
      for (const game of games) found.add(game);
    }
  }

  async *#each(pages: Ids, inquiry: Inquiry): AsyncIterable<GameAudit> {
    const batches = this.cores.map(auditBatch, this.#batches(pages, inquiry), batch => ({ batch }));
    for await (const [, audits] of batches) yield* audits;
  }

  async *#batches(pages: Ids, inquiry: Inquiry): AsyncIterable<Audited[]> {
    let [batch, events] = [[] as Audited[], 0];
    for await (const page of pages) {
      for (const game of page) {
        const read: Page[] = [];
        for await (const lines of this.store.read(game, 0)) if (read.push(lines) > 1) break;
        const lines = read.length === 1 ? read[0] : undefined;
        batch.push({ game, lines, questions: questionsOn(game, inquiry) });
        if ((events += lines?.length ?? eventsInBatch) < eventsInBatch) continue;
        yield batch;
        [batch, events] = [[], 0];
      }
    }
    if (batch.length > 0) yield batch;
  }
}

/** The part of a large audit that is spread over the machine's cores. */
export const auditBatch: Job<{ readonly batch: readonly Audited[] }, GameAudit[]> = job({
  needs: { audits: AuditService },
  async run({ batch }, { audits }) {
    const results: GameAudit[] = [];
    for (const each of batch) results.push(...(await audits.stored(each)));
    return results;
  },
});

/** A game whose rules are missing here keeps no other from being audited, and passes no check. */
function unchecked(game: string, error: unknown): GameAudit {
  if (!hasCode(error, 'history.too-new')) throw error;
  const findings = [{ check: 'rules', message: messageOf(error), explanations: [] }] as const;
  return { game, checks: {}, scores: {}, findings, ledger: [], corrections: [], warnings: [] };
}
