import { setImmediate as nextTurn } from 'node:timers/promises';
import { slicesOf } from '../../concurrency/slices.js';
import type { Contribution, ReadModelFile } from './file.js';
import { insertRow, pastLayoutOf } from './layout.js';

/** What some games added at a time. There is nothing for one that had not begun. */
export type Replay = (games: readonly string[], asOf: string) => Promise<(Contribution | undefined)[]>;

const gamesInTurn = 64;

/**
 * The past is the same fold, stopped early. A game with no event since the time has the rows that it has now, and one
 * that began after it has none. Only those in between are replayed, into tables that stand in for their rows.
 */
export class Past {
  /** What those tables hold. A game's past does not change, so a second question about it replays nothing. */
  #held: string | undefined;

  constructor(private readonly file: ReadModelFile) {}

  async recall(generation: string, asOf: string, replay: Replay): Promise<void> {
    const { file } = this;
    if (this.#held !== generation + asOf) await file.read(database => database.exec(pastLayoutOf(file.plan)));
    this.#held = generation + asOf;
    const changed = await file.read(database =>
      database.all<{ id: number; game: string }>(
        'SELECT id, game FROM games WHERE at > ? AND began <= ? AND id NOT IN (SELECT id FROM replayed)',
        asOf,
        Date.parse(asOf),
      ),
    );
    for (const some of slicesOf(changed, gamesInTurn)) {
      const games = some.map(({ game }) => game);
      const then = await replay(games, asOf);
      await file.read(database => {
        some.forEach(({ id, game }, index) => {
          const { began = 0, rows = [], failure = null } = then[index] ?? {};
          database.run('INSERT INTO replayed VALUES (?, ?, ?)', id, game, failure);
          file.plan.projections.forEach((projection, table) => {
            const insert = insertRow(`past_${table}`, projection);
            rows[table]?.forEach((row, place) => database.run(insert, id, game, began, place, ...row));
          });
        });
      });
      await nextTurn();
    }
  }
}
