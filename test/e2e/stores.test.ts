import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { example, jsonLines, patiently, spawnScorebook } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { clientOf, listen, roll, until } from '../server/serving.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { password } from '../store/sample-stores.js';
import { launchServer } from './server-process.js';

/** Each call is a process of its own, so one that would not exit by itself fails the test. */
async function expectWholeProductOn(store: string) {
  const data = scratchFolder();
  const start = (...args: string[]) => spawnScorebook(data, '--store', store, ...args);
  async function scorebook(...args: string[]) {
    const { code, out, err } = await start(...args).ended;
    expect(code, err).toBe(0);
    expect(out + err).not.toContain(password);
    return out;
  }
  const json = async (...args: string[]) => JSON.parse(await scorebook(...args, '--json'));

  await scorebook('import', example('disputed-game.jsonl'), example('versus-match.jsonl'));
  const [list, standings, audit, backup] = await Promise.all([
    json('list'),
    json('standings'),
    json('audit', '--all'),
    scorebook('export', '--all'),
  ]);
  expect(list.map(({ kind }) => kind).toSorted()).toEqual(['bowling', 'tetris']);
  expect(standings.players).not.toEqual([]);
  expect(audit).toMatchObject({ ok: true, games: { length: 2 } });
  for (const name of ['disputed-game.jsonl', 'versus-match.jsonl']) {
    expect(backup).toContain(readFileSync(example(name), 'utf8'));
  }

  const server = await launchServer({ data, flags: ['--store', store] });
  const client = clientOf(server.url);
  const { game, token } = await client.create({ type: 'StartBowling', bowlers: ['A'] });
  const stream = await listen(`${server.url}/api/games/${game}/events`);
  const watcher = start('watch', game.slice(0, 8), '--json');
  await expect.poll(() => jsonLines(watcher.seen.out), patiently).toHaveLength(1);
  await client.send(game, roll(3), { token });
  await scorebook('send', game, JSON.stringify(roll(4)));
  await until(() => expect(stream.ids()).toEqual([0, 1, 2]));
  await until(() => expect(jsonLines(watcher.seen.out).at(-1).bowlers[0].score).toBe(7));

  watcher.child.kill('SIGINT');
  expect(await watcher.ended).toMatchObject({ code: 0, err: '' });
  expect(await server.stop()).toBe(0);
  expect(JSON.stringify(server.output)).not.toContain(password);
}

test('the command line and the server work on EventStoreDB', async () => {
  await expectWholeProductOn((await standIn()).direct);
});

describeWithPostgres('on PostgreSQL', cluster => {
  test('the command line and the server work', async () => {
    await expectWholeProductOn(await cluster().newDatabase());
  });
});
