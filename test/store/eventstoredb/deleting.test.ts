import { expect, test } from 'vitest';
import { bowl, openBook } from '../../books.js';
import { scratchFolder } from '../../scratch.js';
import { collect, expectFailure, history, line, lines, open } from '../sample-stores.js';
import { standIn } from './stand-in.js';

async function started() {
  const { log, direct } = await standIn();
  const store = await open({ store: direct });
  await store.append('a', 0, lines('a', 0, 3));
  return { log, store };
}

test("a deleted game's id is not used again, since its revisions would go on from the old ones", async () => {
  const { log, store } = await started();
  log.softDelete('scorebook-a');
  const before = log.all.length;
  expect(await history(store, 'a')).toEqual([]);
  for (const revision of [0, 1]) {
    await expectFailure(store.append('a', revision, [line('a', revision)]), 'store.damaged', /scorebook-a .*deleted/);
  }
  expect(log.all).toHaveLength(before);
});

test('a game that was deleted under its writer is not read without its beginning', async () => {
  const { log, store } = await started();
  log.softDelete('scorebook-a');
  await store.append('a', 3, [line('a', 3)]);
  await expectFailure(history(store, 'a'), 'store.damaged', /scorebook-a .*deleted/);
});

test('a truncated game is not read from the wrong revision', async () => {
  const { log, store } = await started();
  log.truncate('scorebook-a', 2);
  await expectFailure(collect(store.read('a', 1)), 'store.damaged', /scorebook-a .*truncated/);
  expect(await collect(store.read('a', 2))).toEqual([[line('a', 2)]]);
});

test('deleted metadata has no value, and can be set again', async () => {
  const { log, store } = await started();
  await store.swapMetadata('checkpoint', undefined, '1');
  log.softDelete('scorebook.pin-checkpoint');
  expect(await store.getMetadata('checkpoint')).toBeUndefined();
  expect(await store.swapMetadata('checkpoint', undefined, '2')).toBe('2');
  expect(await store.swapMetadata('checkpoint', '2', '3')).toBe('3');
  expect(log.kept('scorebook.pin-checkpoint')).toHaveLength(1);
});

test.each([
  ['before', 'playing'],
  ['after', 'unreadable'],
])('%s scavenging, a deleted game stops nothing else, and is listed as %s', async (when, status) => {
  const { log, direct } = await standIn();
  const first = await openBook({ store: direct, data: scratchFolder() });
  const [gone, kept] = [await bowl(first, 3, 4), await bowl(first, 5)];
  log.softDelete(`scorebook-${gone}`);
  if (when === 'after') log.scavenge();

  const book = await openBook({ store: direct, data: scratchFolder() });
  await expect(book.view(gone)).rejects.toMatchObject({ code: 'game.unknown' });
  expect((await collect(book.exportAll())).join('')).toBe(await book.export(kept));
  expect(await book.backup(`${scratchFolder()}/club.backup`)).toMatchObject({ ok: true, damaged: [] });
  expect(await collect(book.auditAll())).toMatchObject([{ game: kept, findings: [] }]);
  const listed = async () => Object.fromEntries((await book.list()).map(({ game, status }) => [game, status]));
  expect(await listed()).toEqual({ [kept]: 'playing', [gone]: status });
  const finished = await bowl(book, ...Array(20).fill(0));
  expect(await listed()).toEqual({ [kept]: 'playing', [gone]: status, [finished]: 'over' });
  expect((await book.results()[Symbol.asyncIterator]().next()).value.summary.game).toBe(finished);
});

test('no event is skipped when the checkpoint that ended a page is scavenged before the next is read', async () => {
  const { log, store } = await started();
  await store.swapMetadata('checkpoint', undefined, '1');
  const filling = 499 - log.all.length;
  await store.append('a', 3, lines('a', 3, filling));
  await store.swapMetadata('checkpoint', '1', '2');
  expect(log.all.map(({ stream }) => stream).slice(499)).toEqual(['scorebook.pin-checkpoint']);
  await store.append('a', 3 + filling, lines('a', 3 + filling, 2));
  await store.swapMetadata('checkpoint', '2', '3');

  const seen: string[] = [];
  for await (const { events } of store.feed()) {
    seen.push(...events.map(event => event.line));
    log.scavenge();
  }
  expect(seen).toEqual(lines('a', 0, 5 + filling));
});
