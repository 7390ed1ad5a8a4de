import type { Moment } from '../../projections/moments.js';
import type { Resolved } from '../../runtime/job.js';
import { query } from '../../runtime/operation.js';
import { readerOfLeague } from '../access/reading-rules.js';
import { league } from '../inputs.js';
import type { LoadedLeague } from '../../services/leagues/loaded-league.js';
import { inAnyTime } from './when.js';

// Cached, because everyone who opens a league's page asks, and the answer reads all of the league's own history.
const known = new WeakMap<LoadedLeague, { readonly hidings: number; readonly moments: Moment[] }>();

/** The stops of a league's timeline, the oldest first: each night's scores, each correction, and the work between. Each `at` is a time to give as `asOf`. */
export const moments = query({
  args: [league],
  access: readerOfLeague,
  http: { route: 'GET /api/leagues/:name/moments', id: 'listLeagueMoments', wrap: 'moments' },
  thread: 'tables',
  needs: inAnyTime,
  run: ({ name }, needs): Promise<Moment[]> => momentsOfLeague(name, needs),
});

export async function momentsOfLeague(name: string, needs: Resolved<typeof inAnyTime>): Promise<Moment[]> {
  const [loaded, hidden] = [await needs.leagues.loadSound(name), await needs.hidden.read()];
  const cached = known.get(loaded);
  if (cached?.hidings === hidden.changes) return cached.moments;
  const found = await needs.leagues.momentsOf(loaded, hidden);
  known.set(loaded, { hidings: hidden.changes, moments: found });
  return found;
}
