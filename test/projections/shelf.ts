import { basename, dirname } from 'node:path';
import { onTestFinished } from 'vitest';
import { projectionsWith } from '../../src/games/read-side.js';
import { builtInPlan, ReadModels } from '../../src/services/tables/built-in/read-models.js';
import { Engine } from '../../src/projections/engine/engine.js';
import { openStore } from '../../src/store/open.js';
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

    models(file = ':memory:', beforeView: (game: string) => unknown = () => {}, types = projectionsWith()) {
      // Only a fold reads a game to its end.
      async function* read(game: string, from: number) {
        yield* store.read(game, from);
        viewed.push(game);
        await beforeView(game);
      }
      async function* foldOpened(_, batches) {
        for await (const batch of batches) yield [batch, []] as const;
      }
      const plan = { ...builtInPlan([]), file: basename(file) };
      const engine = new Engine({
        store: { read, feed: cursor => store.feed(cursor), getMetadata: name => store.getMetadata(name) },
        types: () => types,
        foldOpened,
        groups: [[plan]],
        folder: file === ':memory:' ? undefined : dirname(file),
      });
      onTestFinished(() => engine.close());
      const models = new ReadModels(engine, plan, store, Date);
      return Object.assign(models, { rebuild: () => engine.rebuild(), close: () => engine.close() });
    },
  };
}

export const ids = (games: readonly { game: string }[]) => games.map(({ game }) => game);
