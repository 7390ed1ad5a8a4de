import type { Recorded } from '../../domain/history.js';
import { gamesOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { unknownRevision } from '../../history/line.js';
import { readEvents, type StreamSource } from '../../history/loader.js';
import { changesBetween, movesFinishedMatch } from '../../projections/league/changes.js';
import { deedsOf, type RecordedDeed } from '../../projections/league/deeds.js';
import { entryOf } from '../../projections/league/entries.js';
import { recordOf, type GameRecord } from '../../projections/league/game-record.js';
import { leagueOf } from '../../projections/league/history.js';
import { seasonOf, type Season } from '../../projections/league/season.js';
import type { Step } from '../../projections/league/steps.js';
import type { LeagueAmendment, LeagueChange } from '../../projections/league/view.js';
import { yielding } from '../../runtime/yielding.js';
import type { LoadedLeague } from './loaded-league.js';
import { readRecords } from './records.js';

/** Remembers whether each deed moved a finished match. The types of `lru-cache` would need Node's. */
interface MovedCache {
  get(deed: string): boolean | undefined;
  set(deed: string, moved: boolean): unknown;
}

export type Amendment = Pick<LeagueAmendment, 'stream' | 'revision'>;

type Moment = Pick<Step, 'stream' | 'revision' | 'at'>;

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

  /** What the deed of which an event is a part changed at the time. */
  async changesBy({ stream, revision }: Amendment): Promise<LeagueChange[]> {
    const { head } = this.league;
    if (stream !== head.stream && !this.games.has(stream))
      throw new ScorebookError('league.unknown-game', `Game ${stream} does not count in ${head.state.name}.`);
    const events = stream === head.stream ? this.events : await readEvents(this.store, stream);
    const event = events[revision];
    if (!event) throw unknownRevision(stream, revision, events.length - 1);
    const deed = this.deeds.find(({ steps }) =>
      steps.some(step => step.stream === stream && step.revision === revision),
    );
    return changesBetween(...(await this.#around(deed?.steps ?? [{ stream, revision, at: event.at }])));
  }

  /** The season without some steps and with them. Every stream that they leave alone is as it was at the last of them. */
  async #around(steps: readonly Moment[]): Promise<[before: Season, after: Season]> {
    const [before, after] = [new Map<string, number>(), new Map<string, number>()];
    let time = '';
    for (const { stream, revision, at } of steps) {
      before.set(stream, Math.min(revision, before.get(stream) ?? Infinity));
      after.set(stream, Math.max(revision + 1, after.get(stream) ?? 0));
      if (at > time) time = at;
    }
    return [await this.#seasonAt(time, before), await this.#seasonAt(time, after)];
  }

  /** `lengths` says how many events some streams have, whatever their times. */
  async #seasonAt(time: string, lengths: ReadonlyMap<string, number>): Promise<Season> {
    const cut = (stream: string, events: readonly Recorded[]): Recorded[] =>
      events.slice(0, lengths.get(stream) ?? events.findLastIndex(({ at }) => at <= time) + 1);
    const { head } = this.league;
    const own = cut(head.stream, this.events);
    const state = own.length === this.events.length ? head.state : leagueOf(own);
    const games = new Map<string, GameRecord>();
    for (const game of gamesOf(state)) {
      let record = this.games.get(game);
      if (record && (record.at > time || lengths.has(game)))
        record = recordOf(cut(game, await readEvents(this.store, game)));
      if (record) games.set(game, record);
    }
    return seasonOf(state, games);
  }
}
