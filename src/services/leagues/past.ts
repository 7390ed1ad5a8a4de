import type { Recorded } from '../../domain/history.js';
import { gamesOf, initial } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { eventsAsOf, isLater } from '../../history/as-of.js';
import { foldEvents } from '../../history/fold.js';
import { unknownRevision } from '../../history/line.js';
import { readEvents, type StreamSource } from '../../history/loader.js';
import { changesBetween, movesFinishedMatch } from '../../projections/league/changes.js';
import { deedsOf, type RecordedDeed } from '../../projections/league/deeds.js';
import { entryOf } from '../../projections/league/entries.js';
import { recordOf, type GameRecord } from '../../projections/league/game-record.js';
import { leagueFold } from '../../projections/league/history.js';
import { momentsOf } from '../../projections/league/moments.js';
import type { Season } from '../../projections/league/season.js';
import type { Step } from '../../projections/league/steps.js';
import type { LeagueAmendment, LeagueChange } from '../../projections/league/view.js';
import type { Moment } from '../../projections/moments.js';
import { yielding } from '../../runtime/yielding.js';
import { LoadedLeague } from './loaded-league.js';
import { readRecords } from './records.js';

/** Remembers whether each deed moved a finished match. The types of `lru-cache` would need Node's. */
interface MovedCache {
  get(deed: string): boolean | undefined;
  set(deed: string, moved: boolean): unknown;
}

export type Amendment = Pick<LeagueAmendment, 'stream' | 'revision'>;

type TimedEvent = Pick<Step, 'stream' | 'revision' | 'at'>;

/** The time of a moment, and how many events some streams have at it, whatever their times. */
interface Cut {
  readonly time: string;
  readonly lengths: ReadonlyMap<string, number>;
}

export type Side = 'before' | 'after';

/** A league's past, deed by deed. */
export class LeaguePast {
  private constructor(
    private readonly store: StreamSource,
    private readonly league: LoadedLeague,
    private readonly events: readonly Recorded[],
    /** With those that were released. */
    private readonly games: ReadonlyMap<string, GameRecord>,
    private readonly deeds: readonly RecordedDeed[],
  ) {}

  /** A released game that is hidden, or cannot be read, is left out. */
  static async read(
    store: StreamSource,
    league: LoadedLeague,
    hidden: ReadonlyMap<string, unknown>,
  ): Promise<LeaguePast> {
    const { stream, revision, state } = league.head;
    const events = (await readEvents(store, stream)).slice(0, revision + 1);
    const released = await readRecords(
      store,
      [...state.released].filter(game => !hidden.has(game)),
      () => {},
    );
    const games = new Map([...league.games, ...released.map(record => [record.game, record] as const)]);
    return new LeaguePast(store, league, events, games, deedsOf(state, events, games));
  }

  /** The newest first. `moved` remembers which deeds moved a finished match, since the past does not change. */
  async entries(moved: MovedCache): Promise<LeagueAmendment[]> {
    const entries: LeagueAmendment[] = [];
    for await (const deed of yielding(this.deeds.filter(({ matters }) => matters !== 'never'))) {
      const { stream, revision, at } = deed.steps.at(-1) as Step;
      const key = `${this.league.head.stream} ${stream} ${revision} ${at} ${deed.steps.length}`;
      const matters =
        deed.matters === 'always' || (moved.get(key) ?? movesFinishedMatch(...(await this.#around(deed.steps))));
      moved.set(key, matters);
      if (matters) entries.push(entryOf(deed, this.games));
    }
    return entries.reverse();
  }

  moments(): Moment[] {
    return momentsOf(this.deeds, this.games);
  }

  /** What the deed of which an event is a part changed at the time. */
  async changesBy(amendment: Amendment): Promise<LeagueChange[]> {
    return changesBetween(...(await this.#around(await this.#stepsOf(amendment))));
  }

  /** One of the two leagues that `changesBy` compares. */
  async beside(side: Side, amendment: Amendment): Promise<LoadedLeague> {
    const league = await this.#leagueAt(this.#cutsAround(await this.#stepsOf(amendment))[side]);
    if (league.head.revision >= 0) return league;
    throw new ScorebookError('league.unknown', `${this.league.head.state.name} had not been started by then.`);
  }

  async #stepsOf({ stream, revision }: Amendment): Promise<readonly TimedEvent[]> {
    const { head } = this.league;
    if (stream !== head.stream && !this.games.has(stream))
      throw new ScorebookError('league.unknown-game', `Game ${stream} does not count in ${head.state.name}.`);
    const events = stream === head.stream ? this.events : await readEvents(this.store, stream);
    const event = events[revision];
    if (!event) throw unknownRevision(stream, revision, events.length - 1);
    const deed = this.deeds.find(({ steps }) =>
      steps.some(step => step.stream === stream && step.revision === revision),
    );
    return deed?.steps ?? [{ stream, revision, at: event.at }];
  }

  async #around(steps: readonly TimedEvent[]): Promise<[before: Season, after: Season]> {
    const { before, after } = this.#cutsAround(steps);
    return [(await this.#leagueAt(before)).season, (await this.#leagueAt(after)).season];
  }

  /** Without some steps and with them. Every stream that they leave alone is as it was at the last of them. */
  #cutsAround(steps: readonly TimedEvent[]): Record<Side, Cut> {
    const [before, after] = [new Map<string, number>(), new Map<string, number>()];
    let time = '';
    for (const { stream, revision, at } of steps) {
      before.set(stream, Math.min(revision, before.get(stream) ?? Infinity));
      after.set(stream, Math.max(revision + 1, after.get(stream) ?? 0));
      if (at > time) time = at;
    }
    // Corrections and rulings of one millisecond take effect in the order of the record.
    const place = this.deeds.findIndex(deed => deed.steps === steps);
    for (const { steps: later, matters } of place < 0 ? [] : this.deeds.slice(place + 1)) {
      if (later[0] && isLater(later[0], time)) break;
      if (matters !== 'always') continue;
      for (const { stream, revision, at } of later)
        if (at === time && !before.has(stream)) for (const lengths of [before, after]) lengths.set(stream, revision);
    }
    return { before: { time, lengths: before }, after: { time, lengths: after } };
  }

  async #leagueAt({ time, lengths }: Cut): Promise<LoadedLeague> {
    const cut = (stream: string, events: readonly Recorded[]): readonly Recorded[] =>
      lengths.has(stream) ? events.slice(0, lengths.get(stream)) : eventsAsOf(events, time);
    const { stream } = this.league.head;
    const own = cut(stream, this.events);
    const head =
      own.length === this.events.length
        ? this.league.head
        : (foldEvents(leagueFold, own) ?? { stream, revision: -1, hash: '', state: initial });
    const games = new Map<string, GameRecord>();
    for (const game of gamesOf(head.state)) {
      let record = this.games.get(game);
      if (record && (isLater(record, time) || lengths.has(game)))
        record = recordOf(cut(game, await readEvents(this.store, game)));
      if (record) games.set(game, record);
    }
    return new LoadedLeague(head, games);
  }
}
