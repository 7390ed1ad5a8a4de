import type { Series } from '../projections/series/series.js';
import { action, query } from '../runtime/operation.js';
import { Issuer } from '../services/access/issuer.js';
import { hostOrPlayer } from './access/playing-rules.js';
import { readerOfGame } from './access/reading-rules.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';
import { asOf, game } from './inputs.js';
import { SeriesReader } from '../services/series/reader.js';
import { SeriesService } from '../services/series/service.js';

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
  needs: { service: SeriesService, issuer: Issuer },
  async run({ game }, { service, issuer }, call): Promise<NextGame> {
    const part = await service.next(game, call, call.send);
    return { game: part.game, token: await issuer.forCaller(part.game, part.sender, call) };
  },
});

/** The series that a game is in: its games, totals and wins. */
export const series = query({
  args: [game],
  options: { asOf },
  access: readerOfGame,
  http: {
    route: 'GET /api/games/:game/series',
    id: 'getSeries',
    live: { route: 'GET /api/games/:game/series/live', id: 'watchSeries' },
  },
  thread: 'main',
  // A match scores with almost every key, and each of its pages follows its series.
  intervalMs: 250,
  needs: { reader: SeriesReader, hidden: HiddenGames },
  async run({ game, asOf }, { reader, hidden }): Promise<Series> {
    const { games } = await hidden.read();
    // Whoever may ask about a hidden game may see them all.
    return reader.of(game, each => games.has(game) || !games.has(each), asOf);
  },
});
