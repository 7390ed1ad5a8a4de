import { emptyAggregate, type AggregateState } from '../../commands/aggregate.js';
import { firstResult, gameIdFor } from '../../commands/command-ids.js';
import { requestOf, type Accepted, type Sending } from '../../commands/handler.js';
import { parseCommand, parseSent, rulebookOpenedBy } from '../../commands/parse.js';
import { PendingCommit, type Request } from '../../commands/pending-commit.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { Command } from '../../domain/decider.js';
import type { LeagueState } from '../../domain/league/state.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { allLines } from '../../history/loader.js';
import type { EventStore, Page } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { LoadedLeague } from './loaded-league.js';

/** Where a deed is worked out. */
export interface UnitOfWork extends Pick<CommandService, 'create' | 'send'>, Pick<EventStore, 'read'> {
  /** The league as it stands here, with all that was sent so far. */
  league(): Promise<LoadedLeague>;
  readonly otherLeagues: readonly LeagueState[];
}

/** The lines to append to one stream, the first as `revision`. */
export interface Commit {
  readonly stream: string;
  readonly revision: number;
  readonly lines: Page;
}

/**
 * The store as it would be. Commands are judged as ever, but their events stay in memory, all with one time and the
 * id of one deed.
 */
export class Rehearsal implements UnitOfWork {
  readonly #commits = new Map<string, PendingCommit>();
  readonly #now: number;
  #league: LoadedLeague;
  /** Those that have grown since `#league`. */
  readonly #grown = new Set<string>();

  constructor(
    private readonly rulebooks: readonly Rulebook[],
    private readonly store: Pick<EventStore, 'read'>,
    private readonly commands: CommandService,
    base: LoadedLeague,
    readonly otherLeagues: readonly LeagueState[],
    private readonly deed: string,
  ) {
    this.#league = base;
    this.#now = Math.floor(commands.now());
  }

  async create([first, ...rest]: readonly unknown[], sending: Sending): Promise<Accepted> {
    const opens = rulebookOpenedBy(this.rulebooks, first);
    const request = requestOf([parseCommand(opens, first), ...this.#parse(opens, rest)], sending);
    const game = gameIdFor(request.id);
    const commit = await this.#commitOf(game, emptyAggregate(game, opens));
    return this.#add(commit, request);
  }

  async send(game: string, inputs: readonly unknown[], sending: Sending): Promise<Accepted> {
    const commit = await this.#commitOf(game);
    return this.#add(commit, requestOf(this.#parse(commit.aggregate.rulebook, inputs), sending));
  }

  async *read(stream: string, from: number): AsyncIterable<Page> {
    const commit = this.#commits.get(stream);
    if (!commit) {
      yield* this.store.read(stream, from);
      return;
    }
    // Whatever was stored since the rehearsal began is no part of it.
    const count = commit.aggregate.revision + 1 - commit.lines.length;
    const stored = count > 0 ? await allLines(this.store.read(stream, 0)) : [];
    const lines = [...stored.slice(0, count), ...commit.lines].slice(from);
    if (lines.length > 0) yield lines;
  }

  get commits(): Commit[] {
    return [...this.#commits]
      .filter(([, { lines }]) => lines.length > 0)
      .map(([stream, { aggregate, lines }]) => ({ stream, revision: aggregate.revision + 1 - lines.length, lines }));
  }

  async league(): Promise<LoadedLeague> {
    const { head } = this.#league;
    const { revision, hash, state } = this.#commits.get(head.stream)?.aggregate ?? head;
    this.#league = await this.#league.advance(
      this,
      { ...head, revision, hash, state: state as LeagueState },
      this.#grown,
    );
    this.#grown.clear();
    return this.#league;
  }

  #parse(rulebook: Rulebook, inputs: readonly unknown[]): Command[] {
    return inputs.map(input => parseSent(rulebook, this.rulebooks, input));
  }

  async #commitOf(stream: string, ifNew?: AggregateState): Promise<PendingCommit> {
    const known = this.#commits.get(stream);
    if (known) return known;
    const aggregate = await this.commands.load(stream).catch((error: unknown) => {
      if (ifNew && hasCode(error, 'game.unknown')) return ifNew;
      throw error;
    });
    // Another call may have begun this stream's commit in the meantime.
    const commit = this.#commits.get(stream) ?? new PendingCommit(aggregate, this.#now);
    this.#commits.set(stream, commit);
    return commit;
  }

  async #add(commit: PendingCommit, request: Request): Promise<Accepted> {
    const added = commit.add({ ...request, deed: this.deed });
    const { game, revision } = commit.aggregate;
    // It refuses a command id that was used for another command.
    if ('storedAt' in added)
      return { game, revision, lines: await firstResult(this, game, added.storedAt, request), repeated: true };
    if (added.lines.length > 0) this.#grown.add(game);
    return { game, revision, lines: added.lines, repeated: false };
  }
}
