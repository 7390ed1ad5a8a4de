import { lastValueFrom } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { ask, bowling, clientOf, hostMatch, listen, roll, until } from '../server/serving.js';
import { faultyNetwork } from '../store/faulty-network.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { password } from '../store/sample-stores.js';
import { inputsOf, latest, playOut } from './playing.js';
import { launchServer } from './server-process.js';

const serveOn = (store: string, secret = 'the secret that both servers share') =>
  launchServer({ flags: ['--store', store], env: { SCOREBOOK_SECRET: secret } });

describeWithPostgres('servers on one PostgreSQL', cluster => {
  test('two run one match at the pace of one, and it outlives the one that is killed', async () => {
    const store = await cluster().newDatabase();
    const [doomed, survivor] = await Promise.all([serveOn(store), serveOn(store)]);
    const [there, here] = [clientOf(doomed.url), clientOf(survivor.url)];
    const tickMs = 100;
    const { game, tokens } = await hostMatch(there, ['A', 'B'], { tickMs, height: 100 });
    const [a, b] = [await there.play(game, tokens[0]), await here.play(game, tokens[1])];
    const watched = latest(there.watch(game));
    const spectator = await listen(`${survivor.url}/api/games/${game}/live`);
    const online = latest(b.online);

    await Promise.all([a.send({ type: 'MoveLeft' }), b.send({ type: 'MoveRight' })]);
    await until(() => expect(online()).toEqual(['A', 'B']));
    await until(() => expect(watched()?.time).toBeGreaterThan(15 * tickMs));
    const falls = (await here.history(game))
      .filter(event => event.type === 'StoneFell')
      .filter(({ data }) => data.player === 'A')
      .slice(0, 15);
    expect(falls.map(({ data }) => [data.time, data.rows])).toEqual(falls.map((_, at) => [(at + 1) * tickMs, 1]));
    // Nor does played time outrun the wall clock, as it would if each server added its own.
    const started = (await here.history(game)).find(({ type }) => type === 'MatchStarted')?.at ?? '';
    for (const { at, data } of falls) expect(Date.parse(at) - Date.parse(started)).toBeGreaterThanOrEqual(data.time);

    await doomed.stop('SIGKILL');
    await there.close();
    const moved = await here.play(game, tokens[0]);
    await Promise.all([moved, b].map(playOut));

    const replayed = await lastValueFrom(here.replay(game));
    expect(replayed.status).toBe('over');
    await until(() => expect([moved.view, b.view, spectator.data().at(-1)]).toEqual(Array(3).fill(replayed)));
    expect(inputsOf(await here.history(game), 1).slice(0, 2)).toEqual([1, 2]);
    expect(await here.audit(game)).toMatchObject({ ok: true });
  });

  test('one with another secret says so at once', async () => {
    const store = await cluster().newDatabase();
    await serveOn(store);
    await expect(serveOn(store, 'another secret, of 32 characters')).rejects.toThrow('is used with another secret');
  });

  test('an unreachable store gives 503 with no password, and the server recovers by itself', async () => {
    const network = await faultyNetwork(cluster().port);
    onTestFinished(() => network.close());
    const store = (await cluster().newDatabase()).replace(`:${cluster().port}/`, `:${network.port}/`);
    const { url, output } = await serveOn(store);
    const client = clientOf(url);
    const { game, token } = await client.create(bowling);
    const stream = await listen(`${url}/api/games/${game}/events`);
    const send = () => ask(`${url}/api/games/${game}/commands`, { body: roll(4), token });

    network.goDown();
    const answers = await Promise.all([send(), ask(`${url}/healthz`), ask(`${url}/api/games/${game}`)]);
    expect(answers.map(({ json }) => `${json.status} ${json.code}`)).toEqual(Array(3).fill('503 store.unreachable'));
    expect(JSON.stringify(answers) + output.stderr).not.toContain(password);

    network.recover();
    await until(async () => expect((await ask(`${url}/healthz`)).status).toBe(200));
    expect((await send()).json.revision).toBe(1);
    await until(() => expect(stream.ids()).toEqual([0, 1]));
  });
});
