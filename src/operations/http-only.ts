// Routes that are no method of a book.
import { z } from 'zod';
import type { GameSummary } from '../projections/game-summary.js';
import { listFilterSchema, mostGamesAtOnce } from '../projections/filters.js';
import { action, download, query } from '../runtime/operation.js';
import { GuardedStore } from '../store/guarded-store.js';
import { lister, reader } from './access/reading-rules.js';
import { anyone } from './access/rules.js';
import { fileTypes } from '../services/files/exports.js';
import { openFile, uploads } from '../services/files/uploads.js';
import { file } from './inputs.js';
import { StreamTypes } from '../services/symbols.js';
import { LazyReadModels } from '../services/tables/engine.js';

export { updates } from './mirror.js';

export interface GamePage {
  readonly games: readonly GameSummary[];
  /** The next page's `after`. */
  readonly next: string | null;
}

/** A page of games, the newest first. The client's `list` reads one after another. */
export const pageOfGames = query({
  options: { ...listFilterSchema.shape, limit: z.int().min(1).max(mostGamesAtOnce).default(100) },
  access: lister,
  http: { route: 'GET /api/games', id: 'listGames', live: { route: 'GET /api/live/games', id: 'watchGames' } },
  thread: 'tables',
  needs: { readModels: LazyReadModels },
  async run(filter, { readModels }): Promise<GamePage> {
    const found = await (await readModels.get()).list({ ...filter, limit: filter.limit + 1 });
    const games = found.slice(0, filter.limit);
    return { games, next: found.length > games.length ? (games.at(-1)?.game ?? null) : null };
  },
});

/** The history that a packed file stands for. It stores nothing. */
export const unpack = download({
  args: [file],
  access: reader,
  http: { route: 'POST /api/unpack', id: 'unpack', ...uploads, gzip: true },
  thread: 'pool',
  needs: { types: StreamTypes },
  run: async ({ file }, { types }, call) => ({
    name: 'history.jsonl',
    type: fileTypes.history.type,
    pieces: (await openFile(types, file, call)).chunks(),
  }),
});

/** Whether the store answers and has room. */
export const health = action({
  access: anyone,
  http: { route: 'GET /healthz', id: 'getHealth' },
  thread: 'main',
  needs: { store: GuardedStore },
  async run(_, { store }): Promise<{ readonly status: 'ok' }> {
    await store.checkHealth();
    return { status: 'ok' };
  },
});
