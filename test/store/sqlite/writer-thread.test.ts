import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounds } from '../../effort.js';
import { scratchFolder } from '../../scratch.js';
import { otherProcess } from '../other-process.js';
import { eventually, fed, history, line, lines, open } from '../sample-stores.js';

/** The script goes on once the store is followed, and its commits have moved to the thread. Game `first` has an event. */
const inThread = (script: string) => `
  const { once } = await import('node:events');
  store.onCommit(() => {});
  const starting = once(process, 'worker').then(async ([worker]) => (await once(worker, 'message'), worker));
  await store.append('first', 0, [line('first', 0)]);
  const thread = await starting;
  await new Promise(setImmediate);
  let answers = 0;
  thread.on('message', () => answers++);
  ${script}`;

test('kill -9 loses nothing that the thread acknowledged, and leaves no half append', async () => {
  for (const killAfter of fc.sample(fc.integer({ min: 1, max: 400 }), rounds(2))) {
    const data = scratchFolder();
    const script = `['a', 'b', 'c'].forEach(async game => {
      for (let revision = 0; ; revision += 3) {
        await store.append(game, revision, [0, 1, 2].map(index => line(game, revision + index)));
        say([game, revision + 3, answers]);
      }
    });`;
    const { child, said, ended } = otherProcess({ data }, inThread(script));
    await eventually(() => expect(said().length).toBeGreaterThan(killAfter));
    child.kill('SIGKILL');
    const acknowledged = (await ended).said;
    expect(acknowledged.at(-1)[2]).toBeGreaterThanOrEqual(acknowledged.length / 3);
    const store = await open({ data });
    for (const [game, count] of new Map<string, number>(acknowledged)) {
      const stored = await history(store, game);
      expect(stored.length).toBeGreaterThanOrEqual(count);
      expect(stored).toEqual(lines(game, 0, 3 * Math.ceil(stored.length / 3)));
    }
  }
});

test('an append that finds the disk full is refused whole, and those that fit go on', async () => {
  const data = scratchFolder();
  const script = `
    const large = [line('b', 0), line('b', 1, 'x'.repeat(400_000))];
    say(await Promise.all([attempt(store.append('b', 0, large)), store.append('a', 0, [line('a', 0)])]));
    say(answers > 0);
    await store.close();`;
  const { said } = await otherProcess({ data }, inThread(script), { fileSizeLimitKb: 200 }).ended;
  expect(said).toEqual([['store.full', 'appended'], true]);
  expect(await fed(await open({ data }))).toEqual([line('first', 0), line('a', 0)]);
});

test('while another program holds the file, reads and timers go on, and the append follows', async () => {
  const data = scratchFolder();
  const script = `
    say('ready');
    await once(process.stdin, 'data');
    const appending = store.append('first', 1, [line('first', 1)]);
    await new Promise(resolve => setTimeout(resolve, 100));
    for await (const page of store.read('first', 0)) say(page.length);
    say([await appending, answers]);
    await store.close();`;
  const { child, said, ended } = otherProcess({ data }, inThread(script));
  await eventually(() => expect(said()).toEqual(['ready']));
  const holder = new DatabaseSync(join(data, 'events.db'));
  holder.exec('BEGIN IMMEDIATE');
  child.stdin.end('go');
  await eventually(() => expect(said()).toEqual(['ready', 1]));
  holder.close();
  expect((await ended).said).toEqual(['ready', 1, ['appended', 1]]);
});

test('when the thread dies, the append that was sent to it fails, and the next is stored', async () => {
  const data = scratchFolder();
  // It ends before it takes the append: only `Thread` can end a thread safely while it uses the driver.
  const script = `
    thread.postMessage = () => void thread.terminate();
    say(await attempt(store.append('a', 0, [line('a', 0)])));
    say(await attempt(store.append('b', 0, [line('b', 0)])));
    await store.close();`;
  const { said, status, errors } = await otherProcess({ data }, inThread(script)).ended;
  expect({ said, status, errors }).toEqual({ said: ['store.unreachable', 'appended'], status: 0, errors: '' });
  expect(await fed(await open({ data }))).toEqual([line('first', 0), line('b', 0)]);
});
