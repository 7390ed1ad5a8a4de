import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { firstValueFrom, take, toArray } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { rounds } from '../effort.js';
import { parseHistory } from '../forge.js';
import { scratchFolder } from '../scratch.js';

async function startMatch(book: Scorebook) {
  const { game } = await book.create({ type: 'HostMatch', players: 2, tickMs: 60_000, height: 40 });
  await book.send(game, { type: 'JoinMatch', player: 'A' });
  return { game, ...(await book.send(game, { type: 'JoinMatch', player: 'B' })) };
}

/** Runs a writing process, killing it once it has had `killAfter` acknowledgements. */
async function runWriter(args: (string | number)[], killAfter = Infinity) {
  const child = spawn(process.execPath, ['test/e2e/writer.js', ...args.map(String)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exit = once(child, 'exit');
  const acknowledged: string[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (acknowledged.push(line) === killAfter) child.kill('SIGKILL');
  }
  const [code, signal] = await exit;
  return { acknowledged, ended: signal ?? code };
}

async function expectKept(book: Scorebook, acknowledged: string[]) {
  const stored = new Set<string>();
  for await (const piece of book.exportAll()) {
    for (const { game, revision, hash } of parseHistory(piece)) stored.add(`${game} ${revision} ${hash}`);
  }
  expect(acknowledged.filter(line => !stored.has(line))).toEqual([]);
  for await (const { findings } of book.auditAll()) expect(findings).toEqual([]);
}

test.each(fc.sample(fc.noBias(fc.integer({ min: 1, max: 1000 })), rounds(2)))(
  'kill -9 after %i acknowledgements loses none of them and leaves no half command',
  async killAfter => {
    const data = scratchFolder();
    const before = await openBook({ data, clock: false });
    const games = (await Promise.all(Array.from({ length: 16 }, () => startMatch(before)))).map(({ game }) => game);
    await before.close();

    const { acknowledged, ended } = await runWriter([data, 'A', 400, ...games], killAfter);
    expect(ended).toBe('SIGKILL');
    const after = await openBook({ data, clock: false });
    await expectKept(after, acknowledged);
    expect((await after.send(games[0], { type: 'HardDrop', player: 'B' })).events).not.toEqual([]);
  },
);

test('two processes write one game at once, and a third follows it', async () => {
  const data = scratchFolder();
  const book = await openBook({ data, clock: false });
  const { game, revision } = await startMatch(book);
  const followed = firstValueFrom(book.events(game, { after: revision }).pipe(take(400), toArray()));

  const writers = await Promise.all(['A', 'B'].map(player => runWriter([data, player, 200, game])));
  expect(writers.map(({ acknowledged, ended }) => [acknowledged.length, ended])).toEqual([
    [200, 0],
    [200, 0],
  ]);
  await expectKept(
    book,
    writers.flatMap(({ acknowledged }) => acknowledged),
  );
  const history = parseHistory(await book.export(game));
  expect(history.filter(({ command }) => /^(Move|HardDrop)/.test(command?.body.type))).toHaveLength(400);
  expect(await followed).toEqual(history.slice(revision + 1, revision + 401));
});

test('a deleted read-model file comes back the same', async () => {
  const data = scratchFolder();
  const tables = async (book: Scorebook) => [await book.list(), await book.standings()];
  const before = await openBook({ data });
  await bowl(before, ...Array(12).fill(10));
  await bowl(before, 3, 6);
  const expected = await tables(before);
  await before.close();

  const files = readdirSync(data).filter(name => name.startsWith('read-models'));
  expect(files).not.toEqual([]);
  for (const name of files) rmSync(join(data, name));
  expect(await tables(await openBook({ data }))).toEqual(expected);
});
