import type { AuditReport, JointReceipt } from '../../audit/report.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { LeagueCommand, StartLeague } from '../../domain/league/commands.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { BowlerRecord, LeagueAmendment, LeagueChange, LeagueSummary } from '../../projections/league/view.js';
import type { LineUps, MatchResult, Protest } from '../../projections/league/view.js';
import { gatherAudits, type AuditOptions } from '../proof/auditing.js';
import type { Services } from '../services.js';
import type { AsOf } from './queries.js';
import type { Recap } from './recap.js';
import type { Acting, LeagueOutcome, Taking } from './service.js';

type Options = Omit<Acting, 'sender'>;

/** A secretary's calls. Each that writes says what it changed, or with `dryRun` what it would. */
export class Leagues {
  readonly #writes: Services['leagues'];
  readonly #reads: Services['leagueQueries'];
  readonly #audits: Services['audits'];
  readonly #receipts: Services['receipts'];

  /** @internal */
  constructor({ leagues, leagueQueries, audits, receipts }: Services) {
    this.#writes = leagues;
    this.#reads = leagueQueries;
    this.#audits = audits;
    this.#receipts = receipts;
  }

  start(league: Omit<StartLeague, 'type'>, { commandId }: Pick<Options, 'commandId'> = {}): Promise<LeagueOutcome> {
    return this.#writes.start(league, { commandId });
  }

  send(name: string, command: LeagueCommand, { commandId, dryRun }: Options = {}): Promise<LeagueOutcome> {
    return this.#writes.send(name, command, { commandId, dryRun });
  }

  recap(name: string, recap: Recap, { dryRun }: Pick<Options, 'dryRun'> = {}): Promise<LeagueOutcome> {
    return this.#writes.recap(name, recap, { dryRun });
  }

  /** Makes stored games count. */
  take(name: string, taking?: Taking, { dryRun }: Pick<Options, 'dryRun'> = {}): Promise<LeagueOutcome> {
    return this.#writes.take(name, taking, { dryRun });
  }

  /** Sends a command to one of the league's games. */
  correct(name: string, game: string, command: BowlingCommand, options: Options = {}): Promise<LeagueOutcome> {
    return this.#writes.correct(name, game, command, { commandId: options.commandId, dryRun: options.dryRun });
  }

  list(): Promise<LeagueSummary[]> {
    return this.#reads.list();
  }

  /** A bowler's nights, with the working of each average and handicap. */
  async bowler(name: string, bowler: string): Promise<BowlerRecord> {
    return structuredClone(await this.#reads.bowler(name, bowler));
  }

  /** A team's match, with the totals behind each point. */
  async match(name: string, team: string, { week }: AsOf = {}): Promise<MatchResult> {
    return structuredClone(await this.#reads.match(name, team, { week }));
  }

  async lineUps(name: string, week: number): Promise<LineUps> {
    return structuredClone(await this.#reads.lineUps(name, week));
  }

  protests(name: string): Promise<Protest[]> {
    return this.#reads.protests(name);
  }

  /** The corrections and rulings, the newest first. */
  async amendments(name: string): Promise<LeagueAmendment[]> {
    return structuredClone(await this.#reads.amendments(name));
  }

  /** What one of them changed. */
  changes(name: string, amendment: Pick<LeagueAmendment, 'stream' | 'revision'>): Promise<LeagueChange[]> {
    return this.#reads.changes(name, amendment);
  }

  audit(name: string, { receipt, key }: Pick<AuditOptions, 'receipt' | 'key'> = {}): Promise<AuditReport> {
    return gatherAudits(this.#audits.league(name, { receipt, key }));
  }

  /** One receipt for the league and every game in it. */
  async receipt(name: string): Promise<JointReceipt> {
    return JSON.parse(await this.#receipts.leagueReceipt(name)) as JointReceipt;
  }

  /** The league's history and its games', in pieces to write one after another. */
  export(name: string, options?: { readonly format?: 'history' }): AsyncIterable<string>;
  export(name: string, options: { readonly format: 'packed' }): AsyncIterable<Uint8Array>;
  export(name: string, { format = 'history' }: { readonly format?: string } = {}): AsyncIterable<string | Uint8Array> {
    if (format === 'history') return this.#reads.export(name);
    if (format === 'packed') return this.#reads.pack(name);
    throw new ScorebookError('export.wrong-format', `A league exports as history or packed, not as ${format}.`);
  }
}
