import type { Series } from '../../projections/series/series.js';
import { action, query } from '../../runtime/operation.js';
import { KeyRing } from '../access/keys.js';
import { anyone, hostOrPlayer } from '../access/rules.js';
import type { Bearer } from '../access/tokens.js';
import { game } from '../inputs.js';
import { SeriesReader } from './reader.js';
import { SeriesService } from './service.js';

export interface NextGame {
  readonly game: string;
  /** The caller's, for that game. */
  readonly token: string | undefined;
}

/** The one game that follows a finished one, and the caller's token for it. It is opened unless it has been already. */
export const next = action({
  args: [game],
  access: hostOrPlayer,
  http: { route: 'POST /api/games/:game/next', id: 'openNextGame', limit: 'games' },
  thread: 'main',
  needs: { service: SeriesService, keys: KeyRing },
  async run({ game }, { service, keys }, call): Promise<NextGame> {
    const part = await service.next(game, call, call.send);
    const bearer = call.role === 'local' ? 'host' : (part.sender as Bearer);
    return { game: part.game, token: (await keys.tokensIfAny())?.issue(part.game, bearer) };
  },
});

/** The series that a game is in: its games, totals and wins. */
export const series = query({
  args: [game],
  access: anyone,
  http: {
    route: 'GET /api/games/:game/series',
    id: 'getSeries',
    live: { route: 'GET /api/games/:game/series/live', id: 'watchSeries' },
  },
  thread: 'main',
  // A match scores with almost every key, and each of its pages follows its series.
  intervalMs: 250,
  needs: { reader: SeriesReader },
  run: ({ game }, { reader }): Promise<Series> => reader.of(game),
});
