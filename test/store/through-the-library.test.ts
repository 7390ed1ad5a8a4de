import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type GameEvent, openScorebook } from '../../src/index.js';
import { exportOf } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { standIn } from './eventstoredb/stand-in.js';
import { describeWithOwnPostgres } from './postgres-cluster.js';
import { eventually, expectFailure } from './sample-stores.js';

async function openBook(store?: string) {
  const book = await openScorebook({ store, data: scratchFolder(), clock: false });
  onTestFinished(() => book.close());
  return book;
}

/** Carries games from SQLite through each store in turn, and back into SQLite. */
async function expectSameBytesThrough(...stores: string[]) {
  const first = await openBook();
  const { game } = await first.create({ type: 'StartBowling', bowlers: ['Zoë 🎳', '__proto__', '10', '9'] });
  for (const pins of [10, 3, 7, 0, 9])
    await first.send(game, { type: 'RollBall', pins }, { commandId: `ball-${pins}` });
  await first.create({ type: 'StartBowling', bowlers: ['"A" \\ B'] });
  const original = await exportOf(first);
  expect(original).toContain('Zoë 🎳');

  let from = first;
  for (const store of [...stores, undefined]) {
    const [to, file] = [await openBook(store), join(scratchFolder(), 'all.jsonl')];
    writeFileSync(file, await exportOf(from));
    await to.import(file);
    expect(await exportOf(to)).toBe(original);
    expect((await to.audit(game)).ok).toBe(true);
    from = to;
  }
}

test('histories move between SQLite and EventStoreDB byte for byte', async () => {
  await expectSameBytesThrough((await standIn()).direct);
});

test('a command that was stored just before an outage gives its first result when it is sent again', async () => {
  const { faulty, faults, network, log } = await standIn();
  const book = await openBook(faulty);
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });
  const roll = () => book.send(game, { type: 'RollBall', pins: 4 }, { commandId: 'first-ball' });
  faults.insteadOfReply = () => network.goDown();
  await expectFailure(roll(), 'store.unreachable');
  expect(log.stream(`scorebook-${game}`)).toHaveLength(2);
  network.recover();
  expect(await roll()).toMatchObject({ revision: 1 });
  expect(log.stream(`scorebook-${game}`)).toHaveLength(2);
});

describeWithOwnPostgres('the library on PostgreSQL', cluster => {
  test('histories move between PostgreSQL and the other stores byte for byte', async () => {
    const { newDatabase } = cluster();
    await expectSameBytesThrough(await newDatabase(), (await standIn()).direct, await newDatabase());
  });

  test('16 writers add 2,000 events across a restart, and a subscriber gets each once, in order', async () => {
    const url = await cluster().newDatabase();
    const books = await Promise.all([url, url, url, url].map(openBook));
    const received: GameEvent[] = [];
    (await openBook(url)).events().subscribe(event => received.push(event));

    const acknowledged: GameEvent[] = [];
    let restart: Promise<void> | undefined;
    async function acknowledge<Sent extends { events: readonly GameEvent[] }>(send: () => Promise<Sent>) {
      const sent = await vi.waitUntil(() => send().catch(unlessUnreachable), { timeout: 50_000 });
      acknowledged.push(...sent.events);
      if (acknowledged.length >= 700) restart ??= cluster().restart();
      return sent;
    }
    const write = async (writer: number) => {
      const book = books[writer % books.length];
      const opener = { type: 'StartBowling', bowlers: ['A', 'B', 'C', 'D', 'E', 'F', 'G'] } as const;
      const commandId = crypto.randomUUID();
      const { game } = await acknowledge(() => book.create(opener, { commandId }));
      for (let ball = 1; ball < 125; ball++) {
        await acknowledge(() => book.send(game, { type: 'RollBall', pins: 1 }, { commandId: `ball-${ball}` }));
      }
      return game;
    };
    const games = await Promise.all(Array.from({ length: 16 }, (_, writer) => write(writer)));
    await restart;

    expect(acknowledged).toHaveLength(2000);
    await eventually(() => expect(received).toHaveLength(2000));
    for (const game of games) {
      const ofGame = (event: GameEvent) => event.game === game;
      expect(received.filter(ofGame)).toEqual(
        acknowledged.filter(ofGame).map(event => ({ ...event, kind: 'bowling' })),
      );
    }
    expect((await exportOf(books[0])).trimEnd().split('\n')).toHaveLength(2000);
  });
});

function unlessUnreachable(error: { code?: string }) {
  if (error.code !== 'store.unreachable') throw error;
  return undefined;
}
