// The cup example under crashes. Its rules are tested beside it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openScorebook } from 'scorebook';
import { expect, onTestFinished, test } from 'vitest';
import { cup } from '../../examples/cup/cup.js';
import { advance, giveWalkover, run, setOf, type Book } from '../../examples/cup/host.js';
import type { EventStore } from '../../src/store/event-store.js';
import { openStore } from '../../src/store/open.js';
import { example } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { until } from '../server/serving.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { collect } from '../store/sample-stores.js';

const draw = { type: 'DrawCup', title: 'Cup', players: ['Ann', 'Ben', 'Cy'], firstTo: 2 } as const;

/** What the host does, one act after another. Set 2 is voided before it can be opened, and the final by a late ruling. */
const acts: ((book: Book, id: string) => Promise<unknown>)[] = [
  async (book, id) => {
    for (const set of [1, 2]) await book.send(id, { type: 'VoidSet', set, reason: 'Again' });
  },
  (book, id) => giveWalkover(book, id, 'Ben', 'Cy is late'),
  async (book, id) => {
    const { game } = (await book.view(id)).sets[2];
    await book.send(game, { type: 'AwardMatch', player: 'Cy', set: true, by: 'Host', reason: 'Ben is late' });
  },
  (book, id) => giveWalkover(book, id, 'Cy', 'Ann is late'),
];

/** The cup has five sets, the store has their five games and no other, and just the void ones are abandoned. */
async function expectFinished(book: Book, id: string, store: EventStore) {
  const { champion, sets } = await book.view(id);
  expect([champion, sets.map(({ isVoid }) => isVoid)]).toEqual(['Cy', [true, true, false, true, false]]);
  expect(new Set((await collect(store.games())).flat())).toEqual(new Set([id, ...sets.map(({ game }) => game)]));
  for (const { game, isVoid } of sets) expect((await book.view(game)).status).toBe(isVoid ? 'abandoned' : 'over');
}

async function open(store: EventStore, append = store.append.bind(store)) {
  const lent = new Proxy(store, {
    get: (_, name) => (name === 'append' ? append : name === 'close' ? async () => {} : store[name]?.bind?.(store)),
  });
  const book = await openScorebook({
    store: lent,
    games: [cup],
    clock: false,
    data: scratchFolder(),
    secret: 's'.repeat(32),
  });
  onTestFinished(() => book.close());
  return book;
}

/** Plays the acts. The workflow dies at its append number `cut`, and two others take over, after the host's next act if `isLate`. */
async function playCut(cut: number, isStored: boolean, isLate: boolean) {
  const store = await openStore({ store: ':memory:', data: '' });
  onTestFinished(() => store.close());
  let appends = 0;
  const doomed = await open(store, async (...given) => {
    if (++appends < cut) return store.append(...given);
    if (appends === cut && isStored) await store.append(...given);
    throw new Error('Killed');
  });
  const [host, other] = [await open(store), await open(store)];
  const { game: id } = await host.create(draw);
  const recover = () => Promise.all([advance(host, id), advance(other, id)]);
  for (const [index, act] of [...acts, async () => {}].entries()) {
    await advance(doomed, id).catch(({ message }) => expect(message).toBe('Killed'));
    if (appends >= cut && !(isLate && index === 0)) await recover();
    await act(host, id);
  }
  await expectFinished(host, id, store);
  return appends >= cut;
}

test.each([
  ['before', false],
  ['after', true],
])('a workflow that dies just %s any append leaves no stray or doubled set', async (_, isStored) => {
  let cut = 1;
  while (await playCut(cut, isStored, false)) cut++;
  // Five games are created, recorded, and either abandoned or won, and one is won twice.
  expect(cut - 1).toBe(16);
  // A set is voided while its game is created and the cup does not know of it yet.
  for (const early of [1, 2]) await playCut(early, isStored, true);
});

test('a cup that is abandoned while a set is being opened leaves no lobby', async () => {
  const store = await openStore({ store: ':memory:', data: '' });
  onTestFinished(() => store.close());
  const host = await open(store);
  const { game: id } = await host.create(draw);
  const slow = await open(store, async (...given) => {
    await host.send(id, { type: 'AbandonGame', reason: 'Rain' }, { commandId: 'once' });
    return store.append(...given);
  });
  await advance(slow, id);
  await advance(host, id);
  expect((await host.list()).map(({ status }) => status)).toEqual(['abandoned', 'abandoned']);
});

async function expectCupOn(url: string) {
  const store = await openStore({ store: url, data: '' });
  onTestFinished(() => store.close());
  const [host, other] = [await open(store), await open(store)];
  const { game: id } = await host.create(draw);
  run(host, 'one');
  run(other, 'another');
  for (const [index, act] of acts.entries()) {
    await act(host, id);
    const set = [3, 4, 5, 5][index];
    await until(async () => expect((await host.view(id)).sets[set - 1].game).not.toBeNull());
  }
  await until(() => expectFinished(host, id, store));
  const { verdict, games } = await other.audit(id, { receipt: await host.receipt(id) });
  expect([verdict, games.length]).toEqual(['passed', 6]);
}

test('two workflows finish a cup on EventStoreDB', async () => expectCupOn((await standIn()).direct));

describeWithPostgres('on PostgreSQL', cluster => {
  test('two workflows finish a cup', async () => expectCupOn(await cluster().newDatabase()));
});

test('two servers that are killed in turn finish the cup, and a link leads its player to each of their sets', async () => {
  const data = scratchFolder();
  function launch() {
    const child = spawn(process.execPath, [example('cup/dist/main.js'), 'serve', '0'], {
      env: { SCOREBOOK_DATA: data },
    });
    const ended = once(child, 'close');
    async function kill() {
      child.kill('SIGKILL');
      await ended;
    }
    let out = '';
    child.stdout.setEncoding('utf8').on('data', text => (out += text));
    onTestFinished(kill);
    return { kill, linkOf: (player: string) => until(() => new RegExp(`${player}: (\\S+)\n`).exec(out)![1]) };
  }
  const store = await openStore({ data });
  const book = await openScorebook({ data, store, games: [cup], clock: false });
  onTestFinished(() => book.close());
  const { game: id } = await book.create(draw);
  const [first, second] = [launch(), launch()];
  const [link] = [await second.linkOf('Cy'), await first.linkOf('Cy')];
  const opened = (set: number) => until(async () => expect((await book.view(id)).sets[set - 1].game).not.toBeNull());
  const follow = async (url: string) => (await fetch(url, { redirect: 'manual' })).headers.get('location');

  await acts[0](book, id);
  await first.kill();
  await opened(3);
  const game = setOf(await book.view(id), 'Cy')!;
  const [, invitation] = await book.invitations(game);
  expect(await follow(link)).toBe(`/games/${game}#invite=${invitation.token}`);
  expect((await fetch(link.replace(/.$/, 'x'))).status).toBe(404);
  await acts[1](book, id);
  await opened(4);
  expect(await follow(link)).toBe(`/cups/${id}`);

  await acts[2](book, id);
  await second.kill();
  const third = await launch().linkOf('Cy');
  expect(new URL(third).pathname).toBe(new URL(link).pathname);
  await opened(5);
  await acts[3](book, id);
  await until(() => expectFinished(book, id, store));
});
