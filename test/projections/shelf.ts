import { onTestFinished } from 'vitest';
import { GameReader } from '../../src/projections/reader.js';
import { viewOf } from '../../src/projections/project.js';
import { ReadModels } from '../../src/projections/read-models/read-models.js';
import { projectionsWith } from '../../src/games/read-side.js';
import { summariseBowling } from '../../src/projections/bowling/standings.js';
import { listingOf } from '../../src/projections/catalogue.js';
import { openStore } from '../../src/store/open.js';
import { Subscriptions } from '../../src/store/subscriptions.js';
import type { Lane } from '../domain/bowling/lane.js';
import { sealed } from '../forge.js';

/** A store in memory that takes games played on a Lane, and opens read models on itself. */
export async function openShelf() {
  const store = await openStore({ store: ':memory:', data: '' });
  const stored = new Map<string, number>();
  const viewed: string[] = [];
  onTestFinished(() => store.close());

  return {
    store,
    /** The games whose views the read models have asked for. */
    viewed,

    /** Stores the events that are new since each game was last put. */
    async put(games: Record<string, Lane>) {
      for (const [game, { events }] of Object.entries(games)) {
        const from = stored.get(game) ?? 0;
        const lines = sealed(events.map(event => ({ ...event, game }))).slice(from);
        await store.append(game, from, lines);
        stored.set(game, events.length);
      }
    },

    models(file = ':memory:', beforeView: (game: string) => unknown = () => {}) {
      const reader = new GameReader(store, new Subscriptions(store), projectionsWith());
      const listing = async (game: string) => {
        const view = viewOf(await reader.snapshot(game));
        viewed.push(game);
        await beforeView(game);
        return listingOf(view, summariseBowling(view));
      };
      async function* listOpened(batches) {
        for await (const batch of batches) yield [batch, []] as const;
      }
      const models = new ReadModels({ store, file, listing, listOpened });
      onTestFinished(() => models.close());
      return models;
    },
  };
}

export const ids = (games: readonly { game: string }[]) => games.map(({ game }) => game);
