import { weekWith } from '../../domain/league/state.js';
import type { CountedLine } from '../../projections/league/view.js';
import { query } from '../../runtime/operation.js';
import { readerOfGame } from '../access/reading-rules.js';
import { GameQueries } from '../../services/games/game-queries.js';
import { game } from '../inputs.js';
import { LeagueReader } from '../../services/leagues/reader.js';

/** A game's lines as its league counts them, with handicaps and absent scores. There are none if it counts in no league. */
export const linesOf = query({
  args: [game],
  access: readerOfGame,
  http: {
    route: 'GET /api/games/:game/league/lines',
    id: 'getLeagueLinesOfGame',
    live: { route: 'GET /api/games/:game/league/lines/live', id: 'watchLeagueLinesOfGame' },
  },
  thread: 'tables',
  needs: { leagues: LeagueReader, queries: GameQueries },
  async run({ game }, { leagues, queries }): Promise<{ readonly lines: readonly CountedLine[] }> {
    await queries.require(game);
    for await (const { state } of leagues.heads()) {
      const counted = weekWith(state, game);
      if (counted === undefined) continue;
      const { weeks } = (await leagues.loadSound(state.name)).season;
      return { lines: weeks.find(({ week }) => week === counted)?.lines.filter(line => line.game === game) ?? [] };
    }
    return { lines: [] };
  },
});
