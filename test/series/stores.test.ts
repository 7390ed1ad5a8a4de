import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { clientOf, hostMatch, until } from '../server/serving.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { battle, finish, giveUp } from './playing.js';

function seriesOn(newStore: () => Promise<string>) {
  test('two books open one next game, and a watcher follows a correction and the new game', async () => {
    const store = await newStore();
    const [here, there] = [
      await openBook({ store, data: scratchFolder() }),
      await openBook({ store, data: scratchFolder() }),
    ];
    const { game: first } = await here.create({ type: 'StartBowling', bowlers: ['Ann'] });
    await finish(here, first, { Ann: 150 });
    const seen = [];
    there.watchSeries(first).subscribe(series => seen.push(series));
    await until(() => expect(seen).toHaveLength(1));

    const asked = await Promise.all([here, there, here, there].map(book => book.next(first)));
    const [{ game }] = asked;
    expect(asked).toEqual(Array(4).fill({ game }));
    await here.send(game, { type: 'RollBall', pins: 7 });
    await here.send(first, { type: 'RecordTotal', bowler: 'Ann', total: 105, reason: 'Mistyped' });
    await until(() => expect(seen.at(-1)).toMatchObject({ games: [first, game], players: [{ total: 112 }] }));
    expect(await there.audit(game)).toMatchObject({ ok: true });
  });

  test('players on two servers press Rematch together, and play the set out', async () => {
    const options = { store: await newStore(), data: scratchFolder() };
    const books = [await openBook(options), await openBook(options)];
    const clients = [];
    for (const book of books) {
      const server = await serve(book, { port: 0, log: { write() {} } });
      onTestFinished(() => server.close());
      clients.push(clientOf(server.url));
    }
    const { game, host, tokens } = await hostMatch(clients[0], ['Ann', 'Ben'], { ...battle, firstTo: 2 });
    await giveUp(books[0], game, 'Ann');

    const [ann, ben, hosted] = await Promise.all(
      [...tokens, host].map((token, at) => clients[at % 2].next(game, { token })),
    );
    expect([ben.game, hosted.game]).toEqual([ann.game, ann.game]);
    await clients[1].send(ann.game, { type: 'LeaveMatch', player: 'Ann' }, { token: ann.token });
    await expect(clients[0].next(ben.game, { token: ben.token })).rejects.toMatchObject({ code: 'series.over' });
    expect(await books[0].series(game)).toMatchObject({ games: [game, ann.game], winners: ['Ben'] });
    expect(await books[1].audit(ann.game)).toMatchObject({ ok: true });
  });
}

describe('a series on EventStoreDB', () => {
  seriesOn(async () => (await standIn()).direct);
});
describeWithPostgres('a series on PostgreSQL', cluster => seriesOn(() => cluster().newDatabase()));
