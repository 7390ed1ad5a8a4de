import pLimit, { type LimitFunction } from 'p-limit';
import type { Sending } from '../../commands/handler.js';
import type { Rulebook } from '../../commands/rulebook.js';
import { slicesOf } from '../../concurrency/slices.js';
import type { Author } from '../../domain/history.js';
import { weekOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { sha256 } from '../../history/chain.js';
import type { EventStore } from '../../store/event-store.js';
import { closed } from '../../store/failures.js';
import type { CommandService } from '../games/command-service.js';
import type { HiddenGames } from '../hiding/hidden-games.js';
import { postAverages } from './counting.js';
import type { LoadedLeague } from './loaded-league.js';
import { copyGame, leaguesBeside, ownerAmong, requireUnowned } from './ownership.js';
import { requireWithinReach } from './reach.js';
import type { LeagueReader } from './reader.js';
import { Rehearsal, type Commit, type UnitOfWork } from './unit-of-work.js';
import type { Lease, WriteLock } from './write-lock.js';

/** One thing that a person does to a league, however many streams it writes. */
export interface Deed<Result> extends Author {
  /** What was asked, as plain data. A deed that is cut off and asked for again keeps its id by this. */
  readonly asked: unknown;
  readonly commandId?: string | undefined;
  readonly dryRun?: boolean | undefined;
  /** It may be run several times, and must change nothing but the unit. */
  work(unit: UnitOfWork, sending: Sending): Promise<Result>;
}

/** A deed as it was stored, or would be. */
export interface Done<Result> {
  readonly result: Result;
  readonly before: LoadedLeague;
  readonly after: LoadedLeague;
  readonly commits: readonly Commit[];
}

const mostAttempts = 10;
const streamsAtOnce = 256;
/** Well below the 1 MiB that EventStoreDB takes in one append. */
const appendSize = 300_000;

/**
 * Does deeds. Each is worked out in memory, so one that is refused stores nothing, and a preview is the deed itself.
 * Its commits are then stored, if nothing that they rest on has changed: first the games', and last the league's.
 */
export class Deeds {
  readonly #turns = new Map<string, LimitFunction>();
  readonly #underWay = new Set<Promise<unknown>>();
  #closed = false;

  constructor(
    private readonly rulebooks: readonly Rulebook[],
    private readonly store: EventStore,
    private readonly reader: LeagueReader,
    private readonly commands: CommandService,
    private readonly hidden: HiddenGames,
    private readonly lock: WriteLock,
  ) {}

  do<Result>(league: string, deed: Deed<Result>): Promise<Done<Result>> {
    if (this.#closed) return Promise.reject(closed());
    const doing = this.#inTurn(league, () => this.#do(league, deed)).finally(() => this.#underWay.delete(doing));
    this.#underWay.add(doing);
    return doing;
  }

  /** Refuses new deeds, and lets those under way finish. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#underWay);
  }

  /** Spares the deeds of one process from being worked out twice. */
  async #inTurn<Result>(league: string, run: () => Promise<Result>): Promise<Result> {
    const { stream } = await this.reader.head(league);
    const inTurn = this.#turns.get(stream) ?? pLimit(1);
    this.#turns.set(stream, inTurn);
    return inTurn(run);
  }

  async #do<Result>(league: string, deed: Deed<Result>): Promise<Done<Result>> {
    const { sender, actor, commandId, asked } = deed;
    const loaded = await this.reader.load(league);
    const { stream, revision } = loaded.head;
    const id = sha256(JSON.stringify([stream, revision, sender, actor, commandId, asked])).slice(0, 16);
    const first = await this.#rehearse(loaded, id, deed).catch(async (error: unknown) => {
      // The refusal may come of having seen half of another process's deed.
      if (deed.dryRun || (await this.reader.load(league)) === loaded) throw error;
      return undefined;
    });
    if (first && deed.dryRun) return first;
    if (first?.commits.length === 0) {
      await this.lock.clearUp();
      return first;
    }

    return this.lock.hold(id, async lease => {
      for (let attempt = 0; attempt < mostAttempts; attempt++) {
        const done = attempt === 0 && first ? first : await this.#rehearse(await this.reader.load(league), id, deed);
        this.reader.expect(done.after);
        if ((await this.#isCurrent(done)) && (await this.#store(done, lease))) return done;
      }
      throw new ScorebookError('game.contended', `Other writers kept getting to ${league} first. Send it again.`);
    });
  }

  /** `shared` are the games to copy first, because the deed corrects them and they also count in another league. */
  async #rehearse<Result>(
    before: LoadedLeague,
    id: string,
    deed: Deed<Result>,
    shared: string[] = [],
  ): Promise<Done<Result>> {
    const { rulebooks, store, commands, reader } = this;
    const { sender, actor, commandId } = deed;
    const others = await leaguesBeside(reader, before.head);
    const unit = new Rehearsal(rulebooks, store, commands, before, others, id);
    for (const game of shared) await copyGame(unit, before.head, game, { sender, actor });
    await postAverages(unit, { sender, actor });
    const result = await deed.work(unit, { sender, actor, commandId });
    await postAverages(unit, { sender, actor });

    const done = { result, before, after: await unit.league(), commits: unit.commits };
    const corrected = done.commits.map(({ stream }) => stream).filter(game => before.games.has(game));
    const toCopy = corrected.filter(game => !shared.includes(game) && ownerAmong(others, game));
    if (toCopy.length > 0) return this.#rehearse(before, id, deed, [...shared, ...toCopy]);
    if (sender === 'host') await requireWithinReach(store, before.head, done);
    requireUnowned(others, [...newcomersIn(done), ...done.commits.map(({ stream }) => stream)]);
    const hidden = await this.#hiddenAmong(newcomersIn(done));
    if (hidden === undefined) return done;
    throw new ScorebookError(
      'league.unfit-game',
      `Game ${hidden} is hidden. It can count once the operator shows it again.`,
    );
  }

  /** Whether a rehearsal still holds. Under the lock, only a command sent straight to a game can outdate it after this. */
  async #isCurrent(done: Done<unknown>): Promise<boolean> {
    const { before, after, commits } = done;
    const newcomers = newcomersIn(done);
    const lengths = new Map(newcomers.map(game => [game, (after.games.get(game)?.revision ?? -1) + 1]));
    for (const { stream, revision } of commits) lengths.set(stream, revision);
    lengths.set(before.head.stream, before.head.revision + 1);
    // A new game needs no look: if it is there by now, its append fails.
    for (const [stream, length] of lengths)
      for await (const _ of length > 0 ? this.store.read(stream, length) : []) return false;

    const others = newcomers.length > 0 ? await leaguesBeside(this.reader, before.head) : [];
    return !newcomers.some(game => ownerAmong(others, game)) && (await this.#hiddenAmong(newcomers)) === undefined;
  }

  /** False if another writer came first. What was stored until then stays, and the next rehearsal finds it done. */
  async #store({ before, commits }: Done<unknown>, lease: Lease): Promise<boolean> {
    const isLeagues = ({ stream }: Commit): boolean => stream === before.head.stream;
    const created = commits.filter(({ revision }) => revision === 0);
    const corrected = commits.filter(commit => commit.revision > 0 && !isLeagues(commit));
    let isStored = (await this.#appendAll(created)) && (await this.#appendAll(corrected));
    if (isStored && created.length > 0) isStored = await lease.renew();
    for (const part of commits.filter(isLeagues).flatMap(inParts)) isStored &&= await this.#appendAll([part]);
    if (!isStored) lease.noteLeftovers();
    return isStored;
  }

  async #appendAll(commits: readonly Commit[]): Promise<boolean> {
    for (const batch of slicesOf(commits, streamsAtOnce)) {
      const appends = batch.map(({ stream, revision, lines }) => this.store.append(stream, revision, lines));
      // None may still be under way when the lock is given up.
      await Promise.allSettled(appends);
      if ((await Promise.all(appends)).includes('conflict')) return false;
    }
    return true;
  }

  async #hiddenAmong(games: readonly string[]): Promise<string | undefined> {
    const hidden = games.length > 0 ? await this.hidden.read() : undefined;
    return games.find(game => hidden?.games.has(game));
  }
}

function newcomersIn({ before, after }: Done<unknown>): string[] {
  return after === before ? [] : gamesOfChangedWeeks(before, after).filter(game => !before.games.has(game));
}

function gamesOfChangedWeeks(before: LoadedLeague, after: LoadedLeague): string[] {
  return [...after.head.state.weeks].flatMap(([number, { games }]) =>
    games === weekOf(before.head.state, number).games ? [] : [...games.keys()].filter(game => after.games.has(game)),
  );
}

/** Cuts a long commit between commands. */
function inParts({ stream, revision, lines }: Commit): Commit[] {
  const parts: { stream: string; revision: number; lines: string[] }[] = [];
  let size = Infinity;
  for (const [index, line] of lines.entries()) {
    if (size > appendSize && 'command' in (JSON.parse(line) as object)) {
      parts.push({ stream, revision: revision + index, lines: [] });
      size = 0;
    }
    parts.at(-1)?.lines.push(line);
    size += line.length;
  }
  return parts;
}
