import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { bowl, openBook } from '../books.js';
import { rounds } from '../effort.js';
import { scratchFolder } from '../scratch.js';
import { roll, until } from '../server/serving.js';
import { StandInLog } from '../store/eventstoredb/stand-in-log.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';

const lifetimesMs = fc.sample(fc.noBias(fc.nat(150)), rounds(5));
const patience = { timeout: 30_000 * lifetimesMs.length };

async function expectNothingLost(store?: string) {
  const data = scratchFolder();
  for (const file of ['fed', 'subscribed']) writeFileSync(join(data, file), '');
  const notes = (file: string) =>
    [...readFileSync(join(data, file), 'utf8').matchAll(/^(\S+ \d+) (\S+)/gm)].map(([, event, remark]) => ({
      event,
      remark,
    }));
  function startConsumer(run: number) {
    const args = ['test/e2e/consumer.js', data, String(run), ...(store ? [store] : [])];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    return { child, exit: once(child, 'exit') };
  }

  const book = await openBook({ data, store });
  let isWriting = true;
  let written = 0;
  // Writers stop at a backlog while a consumer starts, so that a slow machine is not given more to do.
  let most = 0;
  onTestFinished(() => void (isWriting = false));
  const writers = Array.from({ length: 16 }, async () => {
    for (let game = '', turn = 0; isWriting; await sleep(10)) {
      if (written >= most) continue;
      written++;
      if (turn++ % 20 === 0) game = await bowl(book);
      else await book.send(game, roll(4));
    }
  });
  for (const [run, lifetime] of lifetimesMs.entries()) {
    const { child, exit } = startConsumer(run);
    most = written + 60;
    await Promise.race([once(child.stdout, 'data'), exit]);
    most = Infinity;
    await sleep(lifetime);
    child.kill('SIGKILL');
    most = 0;
    expect(await exit).toEqual([null, 'SIGKILL']);
  }
  isWriting = false;
  await Promise.all(writers);

  const stored: string[] = [];
  for await (const { event } of book.feed()) if (stored.push(`${event.game} ${event.revision}`) === written) break;
  expect(new Set(stored).size).toBe(written);
  startConsumer(lifetimesMs.length);
  await until(() => expect(statSync(join(data, 'fed')).size).toBeGreaterThanOrEqual(128 * written));
  await until(() =>
    expect(['fed', 'subscribed'].map(file => notes(file).at(-1)?.event)).toEqual(Array(2).fill(stored.at(-1))),
  );
  expect(notes('fed').map(({ event }) => event)).toEqual(stored);

  const seen = new Set<string>();
  const repeats = new Map<string, number>();
  for (const { event, remark: run } of notes('subscribed')) {
    if (seen.has(event)) repeats.set(run, (repeats.get(run) ?? 0) + 1);
    seen.add(event);
  }
  expect([...seen]).toEqual(stored);
  expect(Math.max(...repeats.values())).toBeLessThanOrEqual(100);
}

const title =
  'a consumer is killed again and again under 16 writers: feed gives each event once, and subscribe misses none';

test(`on SQLite ${title}`, patience, () => expectNothingLost());

test(`on EventStoreDB ${title}`, patience, async () => {
  await expectNothingLost((await standIn(Object.assign(new StandInLog(), { lagMs: 20 }))).direct);
});

describeWithPostgres('on PostgreSQL', cluster => {
  test(`${title}`, patience, async () => expectNothingLost(await cluster().newDatabase()));
});
