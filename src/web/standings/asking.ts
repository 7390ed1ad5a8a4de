import { concatWith, defer, NEVER, type Observable } from 'rxjs';
import type { StandingsFilter } from '../../projections/filters.js';
import type { Standings } from '../../projections/standings.js';
import { client } from '../browser/server.js';
import type { Following } from '../ui/use-live.js';

/** The present standings are followed, and those of the past are asked for once. */
export function standingsFor(filter: StandingsFilter, following: Following): Observable<Standings> {
  return filter.asOf === undefined
    ? client.watchStandings(filter, following)
    : askedOnce(() => client.standings(filter));
}

/** It never ends, because a live table that ends is asked for again. */
export function askedOnce<Answer>(ask: () => Promise<Answer>): Observable<Answer> {
  return defer(ask).pipe(concatWith(NEVER));
}
