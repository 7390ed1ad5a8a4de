import { auditHistory } from '../../audit/history.js';
import type { Others } from '../../audit/predecessor.js';
import type { GameAudit } from '../../audit/report.js';
import { gamesEverTaken } from '../../domain/league/state.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import type { StreamType } from '../../games/stream-types.js';
import { leagueStream } from '../../history/league-stream.js';
import { categoryOf } from '../../history/streams.js';
import type { GameReader } from '../../projections/reader.js';
import type { EventStore, Page } from '../../store/event-store.js';
import { about, answering, auditInput, parseInquiry, questionsOn } from './auditing.js';
import type { AuditOptions, Audits, Inquiry } from './auditing.js';
import type { Audited } from '../bulk-jobs.js';
import { withLeagues } from '../leagues/auditing.js';
import type { LeagueReader } from '../leagues/reader.js';
import { eventAt } from '../series/chain.js';
import type { Bulk } from '../services.js';
import { storedHistories } from './stored-histories.js';

type Ids = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

const eventsInBatch = 2000;
const notStored = 'which this store does not hold';

/** Audits of what is stored. They trust no cache. */
export class AuditService {
  readonly #others: Others = (game, revision) => eventAt(this.store, game, revision);

  constructor(
    private readonly games: readonly StreamType[],
    private readonly store: EventStore,
    private readonly reader: GameReader,
    private readonly bulk: Bulk,
    private readonly leagues: LeagueReader,
  ) {}

  /** A game, and any others that a receipt given with it covers. */
  async *game(game: string, options: AuditOptions): Audits {
    const inquiry = about(parseInquiry(options), game);
    if (categoryOf(game) !== 'game') {
      // This fails if there is no such league.
      for await (const _ of this.reader.lines(game)) break;
      yield* this.#covered(inquiry, [game]);
      return;
    }
    const history = { game, pages: this.reader.lines(game), others: this.#others };
    const audit = await auditHistory(this.games, history, questionsOn(game, inquiry));
    // The claims are about this game alone.
    yield* answering({ ...inquiry, receiptClaims: new Map() }, [audit]);
    for await (const other of this.#covered({ ...inquiry, claims: new Map() }, [], audit)) {
      if (other !== audit) yield other;
    }
  }

  /** Each game that counts in a league, and last the league's own history with its tables. */
  async *league(name: string, options: AuditOptions = {}): Audits {
    const stream = leagueStream(name);
    const games = await this.leagues.head(name).then(
      ({ state }) => gamesEverTaken(state),
      // A damaged league is for the audit to report.
      (error: unknown) => (hasCode(error, 'history.damaged') ? [] : Promise.reject(error)),
    );
    yield* this.#covered(about(parseInquiry(options), stream, games), [stream]);
  }

  /** Every stored game, holding only a few at a time. */
  async *all(options: AuditOptions): Audits {
    const inquiry = parseInquiry(options);
    const audits = withLeagues(this.#each(this.store.games(), inquiry), {
      read: ids => storedHistories(this.store, ids),
    });
    yield* answering(inquiry, audits, notStored);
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
  async *receipts(options: AuditOptions, receipts: string): Audits {
    yield* this.#covered(parseInquiry(options, receipts));
  }

  /** A history file, a score sheet, or receipts. */
  file(input: Input, options: AuditOptions): Audits {
    return auditInput(this.games, input, options, (...given) => this.receipts(...given));
  }

  /** These histories, those that the receipts cover, and the games of any league among them. One may be `done` already. */
  #covered(inquiry: Inquiry, more: readonly string[] = [], done?: GameAudit): Audits {
    const begun = new Set([done?.game]);
    const auditRest = (games: Iterable<string>): AsyncIterable<GameAudit> => {
      const rest = [...games].filter(game => !begun.has(game) && begun.add(game));
      return this.#each([rest], inquiry);
    };
    async function* first(): AsyncIterable<GameAudit> {
      if (done) yield done;
      yield* auditRest([...more, ...inquiry.receiptClaims.keys()]);
    }
    return answering(
      inquiry,
      withLeagues(first(), { read: ids => storedHistories(this.store, ids), auditRest }),
      notStored,
    );
  }

  async *#each(pages: Ids, inquiry: Inquiry): AsyncIterable<GameAudit> {
    const batches = this.bulk.map('audit', this.#batches(pages, inquiry), batch => [batch]);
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

/** A game whose rules are missing here keeps no other from being audited, and passes no check. */
function unchecked(game: string, error: unknown): GameAudit {
  if (!hasCode(error, 'history.too-new')) throw error;
  const findings = [{ check: 'rules', message: messageOf(error), explanations: [] }] as const;
  return { game, checks: {}, scores: {}, findings, ledger: [], corrections: [], warnings: [] };
}
