import { emptyAggregate, type AggregateState } from '../../commands/aggregate.js';
import { gameIdFor } from '../../commands/command-ids.js';
import { requestOf, type Accepted, type Sending } from '../../commands/handler.js';
import { parseCommand, parseSent, rulebookOpenedBy } from '../../commands/parse.js';
import { PendingCommit, type Request } from '../../commands/pending-commit.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { Command, Refusal } from '../../domain/decider.js';
import type { LeagueState } from '../../domain/league/state.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import type { EventStore, Page } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { LoadedLeague } from './loaded-league.js';

/** Where a secretary's work is done: on the store, or in a dry run. */
export interface UnitOfWork extends Pick<CommandService, 'create' | 'send'>, Pick<EventStore, 'read'> {
  /** The league as it stands here, with all that was sent so far. */
  league(): Promise<LoadedLeague>;
}

/**
 * The store as it would be. Commands are judged as ever, but their events stay in memory, in commits that are never
 * made. So a preview is the real thing, and work on many streams can be refused whole before any of it is stored.
 */
export class DryRun implements UnitOfWork {
  readonly #commits = new Map<string, PendingCommit>();

  constructor(
    private readonly rulebooks: readonly Rulebook[],
    private readonly store: Pick<EventStore, 'read'>,
    private readonly commands: CommandService,
    private readonly base: LoadedLeague,
  ) {}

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
    // Whatever was stored since the dry run began is no part of it.
    const stored: string[] = [];
    const count = commit.aggregate.revision + 1 - commit.lines.length;
    for await (const page of count > 0 ? this.store.read(stream, 0) : []) stored.push(...page);
    const lines = [...stored.slice(0, count), ...commit.lines].slice(from);
    if (lines.length > 0) yield lines;
  }

  /** The streams that commands were sent to. */
  get streams(): Iterable<string> {
    return this.#commits.keys();
  }

  league(): Promise<LoadedLeague> {
    const { head } = this.base;
    const { revision, state } = this.#commits.get(head.stream)?.aggregate ?? head;
    return this.base.advance(this, { ...head, revision, state: state as LeagueState }, this.streams);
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
    const commit = this.#commits.get(stream) ?? new PendingCommit(aggregate, Math.floor(this.commands.now()));
    this.#commits.set(stream, commit);
    return commit;
  }

  #add(commit: PendingCommit, request: Request): Accepted {
    const verdict = commit.add(request);
    const { game, revision } = commit.aggregate;
    return { game, revision, lines: 'lines' in verdict ? verdict.lines : [], repeated: 'storedAt' in verdict };
  }
}

export function refused({ code, message }: Refusal): ScorebookError {
  return new ScorebookError(code, message);
}
