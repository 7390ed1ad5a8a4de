import { LRUCache } from 'lru-cache';
import type { Command } from '../domain/decider.js';
import type { Author, Category, Predecessor, Via } from '../domain/history.js';
import type { Answers } from '../errors/question.js';
import { isRefused, ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore, Page } from '../store/event-store.js';
import { gameIdPattern, unknownGame } from '../history/line.js';
import { load } from '../history/loader.js';
import { noSnapshots, Snapshots } from '../history/snapshots.js';
import { isIdOf } from '../history/streams.js';
import { SharedLoads } from '../concurrency/shared-loads.js';
import { nextGameId } from '../history/succession.js';
import { parseActor } from './actor.js';
import { firstResult, gameIdFor, hashCommandId } from './command-ids.js';
import { PendingCommit, type Request, type AddResult } from './pending-commit.js';
import { aggregateCodec, aggregateFold, emptyAggregate, restsOnSnapshot, type AggregateState } from './aggregate.js';
import { parseCommand, parseSent, rulebookOpenedBy } from './parse.js';
import type { Rulebook } from './rulebook.js';

export interface Sending extends Author {
  /** `game` unless given, so that a way in for games cannot reach a league. */
  readonly category?: Category;
  readonly commandId?: string;
  /** Says that Scorebook derived the command id from what is stored, so that it is the same for every actor. */
  readonly isDerivedId?: boolean;
  /** A seat's rising number. One at or below the last that was stored is acknowledged and ignored. */
  readonly input?: number;
  readonly eventLimit?: number;
  readonly expectedRevision?: number;
  /** Makes a create open the one game that follows this one, or do nothing if that is open already. */
  readonly follows?: Predecessor;
  /** Recorded with each command. It must never come from a caller. */
  readonly via?: Via;
  /** To the questions with which the guard refused it before. */
  readonly answers?: Answers | undefined;
}

/** Checks a request against what its own stream cannot tell. The game's later requests wait, so their order holds. */
export interface Guard {
  /** It is asked of every request, and so must read nothing. */
  concerns(aggregate: AggregateState, request: Request): boolean;
  /** Rejects, or gives the request that is to be decided. Unless `isNew`, it is a repeat or would store nothing. */
  check(aggregate: AggregateState, request: Request, isNew: boolean): Promise<Request>;
}

/** A request that is durable. */
export interface Accepted {
  readonly game: string;
  readonly revision: number;
  readonly lines: Page;
  /** Whether it had been stored before. */
  readonly repeated: boolean;
}

interface Waiting {
  /** Commands are parsed by their own game's schemas, and which game that is may take a read to learn. */
  readonly request: (rulebook: Rulebook) => Request;
  /** For a request that creates the stream, the rules that it will have. */
  readonly opens?: Rulebook;
  /** The stream's id was drawn by chance just now, so there is nothing to read. */
  readonly isDrawn?: boolean;
  readonly resolve: (accepted: Accepted | Promise<Accepted>) => void;
  readonly reject: (error: unknown) => void;
}

type Answer = () => void;

const cachedGames = 2000;
// Well below the 1 MiB that EventStoreDB takes in one append.
const commitSize = 150_000;
const contentionMs = 30_000;

/** Writes all new events but a league's deeds. A game's requests wait in a queue, and those that wait together share a commit. */
export class CommandHandler {
  readonly #aggregates = new LRUCache<string, AggregateState>({ max: cachedGames });
  /** Games that were restored from a snapshot, and have also been folded from their first line. */
  readonly #replayed = new LRUCache<string, AggregateState>({ max: cachedGames });
  readonly #snapshots: Snapshots<AggregateState>;
  readonly #loads = new SharedLoads();
  readonly #queues = new Map<string, { readonly queue: Waiting[]; readonly drained: Promise<void> }>();

  constructor(
    private readonly store: EventStore,
    private readonly rulebooks: readonly Rulebook[],
    private readonly time: { now(): number } = Date,
    private readonly guard?: Guard,
    snapshots = noSnapshots,
  ) {
    this.#snapshots = new Snapshots(snapshots, aggregateCodec);
  }

  /** Creates a game with the first command. Any others are stored with it, all or none. */
  async create([first, ...rest]: readonly unknown[], sending: Sending): Promise<Accepted> {
    const opens = rulebookOpenedBy(this.rulebooks, first, sending.category);
    const commands = [parseCommand(opens, first), ...rest.map(input => parseSent(opens, this.rulebooks, input))];
    const request = requestOf(commands, sending);
    const { follows } = sending;
    const named = opens.streamOf?.(commands[0] as Command) ?? (follows && nextGameId(follows.game));
    const isDrawn = named === undefined && request.id === undefined;
    return this.#enqueue(named ?? gameIdFor(request.id), () => request, opens, isDrawn);
  }

  /** Sends commands to a game that exists. They are stored all or none. */
  async send(game: string, inputs: readonly unknown[], sending: Sending): Promise<Accepted> {
    if (!isIdOf(sending.category ?? 'game', game)) throw unknownGame(game);
    const parse = (rulebook: Rulebook, sent: readonly unknown[]): Request => {
      const commands = sent.map(input => parseSent(rulebook, this.rulebooks, input));
      return requestOf(commands, sending);
    };
    const known = this.lastSeen(game)?.rulebook;
    const request = known && parse(known, inputs);
    if (request) return this.#enqueue(game, () => request);
    // The caller is free to reuse its objects while the game is read.
    const copies = inputs.map(input => (typeof input === 'object' ? { ...input } : input));
    return this.#enqueue(game, rulebook => parse(rulebook, copies));
  }

  /** A stream of any category, as it stands in the store now. */
  async load(game: string): Promise<AggregateState> {
    const aggregate = await this.#loads.run(game, () => this.#refresh(game));
    if (!aggregate) throw unknownGame(game);
    return aggregate;
  }

  /** The same, for what is to be signed: this process has checked every line behind it, and took no snapshot's word. */
  loadChecked(game: string): Promise<AggregateState> {
    return this.#loads.run(`checked ${game}`, async () => {
      const usual = this.#aggregates.peek(game);
      const cache = this.#replayed.has(game) || (usual && restsOnSnapshot(usual)) ? this.#replayed : this.#aggregates;
      const aggregate = await load(this.store, game, aggregateFold(this.rulebooks, game), cache.get(game));
      if (!aggregate) throw unknownGame(game);
      this.#remember(aggregate, cache);
      return aggregate;
    });
  }

  /** The game as this process last saw it. */
  lastSeen(game: string): AggregateState | undefined {
    return this.#aggregates.peek(game);
  }

  /** Resolves once every request made so far is answered. */
  async idle(): Promise<void> {
    await Promise.all([...this.#queues.values()].map(({ drained }) => drained));
  }

  #enqueue(game: string, request: Waiting['request'], opens?: Rulebook, isDrawn?: boolean): Promise<Accepted> {
    return new Promise((resolve, reject) => {
      const waiting = { request, opens, isDrawn, resolve, reject };
      const draining = this.#queues.get(game);
      if (draining) return void draining.queue.push(waiting);
      const queue = [waiting];
      this.#queues.set(game, { queue, drained: this.#drain(game, queue) });
    });
  }

  async #drain(game: string, queue: Waiting[]): Promise<void> {
    while (queue.length > 0) {
      try {
        await this.#commit(game, queue);
      } catch (error) {
        // Later requests fail too: they would only wait their turn to meet the same fault, or overtake these.
        for (const waiting of queue.splice(0)) waiting.reject(error);
      }
    }
    this.#queues.delete(game);
  }

  /** Decides the front of the queue and stores it. If another writer came first, reads on and decides again. */
  async #commit(game: string, queue: Waiting[]): Promise<void> {
    const deadline = Date.now() + contentionMs;
    let stored = await (this.#aggregates.get(game) ?? (queue[0]?.isDrawn ? undefined : this.#refresh(game)));
    do {
      const opens = queue[0]?.opens;
      const base = stored ?? (opens && emptyAggregate(game, opens));
      if (!base) throw unknownGame(game);
      const commit = new PendingCommit(base, Math.floor(this.time.now()));
      const answers: Answer[] = [];
      for (const waiting of queue) {
        if (commit.size > commitSize) break;
        const answer = this.#decide(commit, waiting);
        answers.push(answer instanceof Promise ? await answer : answer);
      }

      const appended = commit.lines.length > 0 && (await this.store.append(game, base.revision + 1, commit.lines));
      if (appended === 'appended') {
        for (const [id, revision] of commit.ids) base.ids.set(id, revision);
        this.#remember(commit.aggregate);
        this.#snapshots.grew(game, base.rulebook, commit.aggregate, commit.size);
      } else {
        // If all was refused, no append has shown that the aggregate was up to date. So read, and decide again if not.
        stored = await this.#refresh(game);
        if (appended === 'conflict' || (stored?.revision ?? -1) > base.revision) continue;
      }
      queue.splice(0, answers.length);
      for (const answer of answers) answer();
      return;
    } while (Date.now() < deadline);
    throw new ScorebookError('game.contended', `Other writers kept getting to game ${game} first. Send it again.`);
  }

  /** Returns the answer to give once the commit is durable. */
  #decide(commit: PendingCommit, { request: parse, resolve, reject }: Waiting): Answer | Promise<Answer> {
    const { aggregate } = commit;
    const refuse =
      (error: unknown): Answer =>
      () =>
        reject(error);
    const add = (request: Request): Answer => {
      const added = commit.add(request);
      return () => resolve(this.#accepted(aggregate.game, added, request));
    };
    try {
      const request = parse(aggregate.rulebook);
      if (!this.guard?.concerns(aggregate, request)) return add(request);
      // The rules come first, so the guard tells nothing to a sender who has no part in the game.
      return this.guard
        .check(aggregate, request, commit.wouldGrowBy(request))
        .then(add)
        .catch((error: unknown) => {
          // A failing store stops the whole queue, or later requests would overtake this one.
          if (isRefused(error)) return refuse(error);
          throw error;
        });
    } catch (error) {
      return refuse(error);
    }
  }

  #accepted(game: string, added: AddResult, request: Request): Accepted | Promise<Accepted> {
    if ('aggregate' in added) {
      return { game, revision: added.aggregate.revision, lines: added.lines, repeated: added.repeated };
    }
    return firstResult(this.store, game, added.storedAt, request).then(lines => {
      return { game, revision: added.storedAt + lines.length - 1, lines, repeated: true };
    });
  }

  async #refresh(game: string): Promise<AggregateState | undefined> {
    if (!gameIdPattern.test(game)) return undefined;
    const fold = aggregateFold(this.rulebooks, game);
    const aggregate = await load(this.store, game, fold, this.#aggregates.get(game), Infinity, this.#snapshots);
    if (aggregate) this.#remember(aggregate);
    return aggregate;
  }

  #remember(aggregate: AggregateState, cache = this.#aggregates): void {
    if (aggregate.revision > (cache.peek(aggregate.game)?.revision ?? -1)) cache.set(aggregate.game, aggregate);
  }
}

/** The fields are named one by one, because a rest and a spread here took a twentieth of a command's time. */
export function requestOf(commands: Request['commands'], sending: Sending): Request {
  const { sender, commandId, isDerivedId, input, follows, via, eventLimit, expectedRevision, answers } = sending;
  const actor = parseActor(sending.actor);
  const owner = { sender, actor: isDerivedId ? undefined : actor };
  const id = commandId === undefined ? undefined : hashCommandId(owner, commandId);
  return { commands, sender, actor, id, input, follows, via, eventLimit, expectedRevision, answers };
}
