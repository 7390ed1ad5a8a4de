import { LRUCache } from 'lru-cache';
import { isLater, streamsAsOf } from '../../history/as-of.js';
import { observed } from '../../history/fold.js';
import { load, type StreamSource } from '../../history/loader.js';
import { leagueFold, type LeagueHead } from '../../projections/league/history.js';

const cachedLeagues = 4;
const snapshotEvery = 16;

/** Leagues' own streams, folded up to a time. A timeline asks for many times in a row, so it keeps snapshots on the way. */
export class PastHeads {
  /** For each league, in the order of their revisions and with none left out. */
  readonly #snapshots = new LRUCache<string, { readonly at: string; readonly head: LeagueHead }[]>({
    max: cachedLeagues,
  });

  constructor(private readonly store: StreamSource) {}

  /** Undefined if the league had not been started. */
  asOf(stream: string, time: string): Promise<LeagueHead | undefined> {
    const snapshots = this.#snapshots.get(stream) ?? [];
    const keeping = observed(leagueFold, ({ revision, at }, _, head) => {
      if (revision % snapshotEvery !== 0) return;
      snapshots[revision / snapshotEvery] = { at, head };
      this.#snapshots.set(stream, snapshots);
    });
    const nearest = snapshots.findLast(snapshot => !isLater(snapshot, time));
    return load(streamsAsOf(this.store, time), stream, keeping, nearest?.head);
  }
}
