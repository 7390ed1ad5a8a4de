import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createConnection } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Client } from '../../src/client/index.js';
import { applyDelta } from '../../src/io/delta.js';
import { ask, bowling, clientOf, hostMatch, listen, rawSocket, until } from '../server/serving.js';
import { faultyNetwork } from '../store/faulty-network.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { latest } from './playing.js';
import { launchServer } from './server-process.js';

interface Server {
  readonly url: string;
  readonly pid: number | undefined;
  readonly operatorToken: string;
}

function processes(): { pid: number; parent: number }[] {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  const living = rows.map(row => row.trim().split(/\s+/)).filter(([, , state]) => !state?.startsWith('Z'));
  return living.map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

const relaysOf = ({ pid }: Server) => processes().flatMap(each => (each.parent === pid ? [each.pid] : []));
const isAlive = (pid: number) => processes().some(each => each.pid === pid);

function resume(pid: number): void {
  if (isAlive(pid)) process.kill(pid, 'SIGCONT');
}

/** A match in play, whose stone moves only when it is told to. */
async function matchOn(client: Client) {
  const { game, tokens } = await hostMatch(client, ['A']);
  let moves = 0;
  const move = async () => {
    const type = moves++ % 2 === 0 ? 'MoveLeft' : 'MoveRight';
    return (await client.send(game, { type, player: 'A' }, { token: tokens[0] })).revision;
  };
  return { game, move };
}

/** One spectator of each kind. */
async function audienceOf({ url }: Server, game: string, token?: string) {
  const stream = await listen(`${url}/api/games/${game}/live`, token ? { authorization: `Bearer ${token}` } : {});
  const [views, deltas] = [await rawSocket(url, game), await rawSocket(url, game)];
  views.send({ type: 'hello', follow: 'views', token, spectate: true });
  deltas.send({ type: 'hello', follow: 'deltas', token, spectate: true });
  const lastOn = ({ heard }: typeof views) =>
    heard('welcome', 'view', 'delta').reduce((view, each) => each.view ?? applyDelta(view, each.delta), undefined);
  const seen = () => [stream.data().at(-1), lastOn(views), lastOn(deltas)];
  const ended = new Promise(resolve => stream.response.on('close', resolve));
  return { stream, views, deltas, seen, ended, revisions: () => seen().map(view => view?.revision) };
}

type Audience = Awaited<ReturnType<typeof audienceOf>>;

/** Waits until the relay serves them all, which shows in their getting nothing while it is stopped. */
async function relayOf(server: Server, audience: Audience, move: () => Promise<number>): Promise<number> {
  await until(() => expect(relaysOf(server)).toHaveLength(1));
  const [relay = 0] = relaysOf(server);
  onTestFinished(() => resume(relay));
  await until(async () => {
    const shown = await move();
    await until(() => expect(audience.revisions()).toEqual([shown, shown, shown]));
    process.kill(relay, 'SIGSTOP');
    // This reader of the live query is served in place, and by the time of its second view any other would have one.
    const client = clientOf(server.url, server.operatorToken);
    const inPlace = latest(client.live.view(audience.seen()[0].game));
    for (const _ of [1, 2]) {
      const revision = await move();
      await until(() => expect(inPlace()?.revision).toBe(revision));
    }
    const revisions = audience.revisions();
    process.kill(relay, 'SIGCONT');
    await client.close();
    expect(revisions).toEqual([shown, shown, shown]);
  });
  return relay;
}

async function watchedMatch() {
  const server = await launchServer();
  const client = clientOf(server.url);
  const { game, move } = await matchOn(client);
  const audience = await audienceOf(server, game);
  const relay = await relayOf(server, audience, move);
  const seeAll = async (who = audience) => {
    const view = await client.view(game);
    await until(() => expect(who.seen()).toEqual([view, view, view]));
  };
  return { server, client, game, move, audience, relay, seeAll };
}

describe.skipIf(process.platform === 'win32')("the spectators' relay", () => {
  test('starts only for a match in play, and takes over those who waited in its lobby', async () => {
    const server = await launchServer({ flags: ['--store', ':memory:'] });
    const client = clientOf(server.url);
    const { game } = await client.create({ type: 'HostMatch', players: 1, tickMs: 60_000 });
    const audience = await audienceOf(server, game);
    const atBowling = await audienceOf(server, (await client.create(bowling)).game);
    await until(() => expect([...audience.revisions(), ...atBowling.revisions()]).toEqual([0, 0, 0, 0, 0, 0]));
    expect(relaysOf(server)).toEqual([]);

    const { token } = await client.join(game, 'A');
    const turn = async () => (await client.send(game, { type: 'Rotate', player: 'A' }, { token })).revision;
    await relayOf(server, audience, turn);
    const late = await audienceOf(server, game);
    await client.send(game, { type: 'LeaveMatch', player: 'A' }, { token });
    const last = await client.view(game);
    await until(() => expect([...audience.seen(), ...late.seen()]).toEqual(Array(6).fill(last)));
    expect(last.status).toBe('over');
    const ids = audience.stream.ids();
    expect(ids).toEqual([...new Set(ids)].toSorted((a, b) => a - b));
    expect(audience.deltas.heard('delta')).not.toEqual([]);
  });

  test("leaves a socket's other messages as they were, and says goodbye when the server stops", async () => {
    const { server, audience, relay, seeAll } = await watchedMatch();
    await seeAll();
    audience.deltas.send({ type: 'ping', id: 7 }, { type: 'input', input: 1, command: { type: 'HardDrop' } });
    await until(() =>
      expect(audience.deltas.heard('pong', 'refused')).toMatchObject([{ id: 7 }, { code: 'access.token-needed' }]),
    );

    // A terminal signals the whole group.
    process.kill(relay, 'SIGINT');
    expect(await server.stop('SIGINT')).toBe(0);
    expect(isAlive(relay)).toBe(false);
    expect(await Promise.all([audience.views.closed, audience.deltas.closed])).toEqual([1001, 1001]);
    expect(audience.views.messages.at(-1)).toMatchObject({ type: 'error', code: 'server.stopping' });
    await audience.ended;
    expect(server.output.stderr).not.toContain('"level":50');
  });

  test('is replaced when it dies, is no orphan when the server does, and has shown only what was stored', async () => {
    const { server, client, game, move, audience, relay, seeAll } = await watchedMatch();
    const watched = latest(client.watch(game));
    process.kill(relay, 'SIGKILL');
    await Promise.all([move(), audience.ended, audience.views.closed, audience.deltas.closed]);
    await until(() => expect(server.output.stderr).toContain('relay stopped (SIGKILL)'));

    const again = await audienceOf(server, game);
    const next = await relayOf(server, again, move);
    await seeAll(again);
    await until(() => expect(watched()).toEqual(again.seen()[0]));

    const cutOff = Promise.allSettled(Array.from({ length: 20 }, move));
    await server.stop('SIGKILL');
    await Promise.all([again.ended, again.deltas.closed]);
    await until(() => expect(isAlive(next)).toBe(false));
    await server.relaunch();
    await cutOff;
    for (const view of again.seen()) expect(await client.view(game, { at: view.revision })).toEqual(view);
    const present = await client.view(game);
    await until(() => expect(watched()).toEqual(present));
  });

  test.each([
    ['closes the handler', 'scores.close()', 1001],
    ['only cuts its connections', 'Promise.resolve(sockets.forEach(each => each.destroy()))', 1006],
  ])("serves a handler in a program's own server, and lets a program end that %s", async (_, closing, code) => {
    const built = (path: string) => JSON.stringify(new URL(`../../dist/${path}`, import.meta.url));
    const program = `
      import { createServer } from 'node:http';
      import { openScorebook } from ${built('index.js')};
      import { createHandler } from ${built('server/index.js')};
      const book = await openScorebook({ store: ':memory:' });
      const scores = await createHandler(book, { basePath: '/scores', access: 'open', log: { write() {} } });
      const site = createServer(scores.request).on('upgrade', scores.upgrade);
      const sockets = [];
      site.on('connection', socket => sockets.push(socket));
      site.listen(0, '127.0.0.1', () => console.log(site.address().port, scores.operatorToken));
      process.stdin.resume().on('end', () => ${closing}.then(() => (site.close(), book.close())));`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [port, operatorToken = ''] = String(await once(child.stdout, 'data'))
      .trim()
      .split(' ');
    const server = { url: `http://127.0.0.1:${port}/scores`, pid: child.pid, operatorToken };
    const { game, move } = await matchOn(clientOf(server.url));
    const audience = await audienceOf(server, game);
    const relay = await relayOf(server, audience, move);

    child.stdin.end();
    // An idle relay would end by itself after 30 seconds.
    await vi.waitFor(() => expect(child.exitCode).toBe(0), 25_000);
    await until(() => expect(isAlive(relay)).toBe(false));
    expect(await audience.deltas.closed).toBe(code);
  });

  test('does not keep a server from stopping when it is stuck', async () => {
    const { server, relay } = await watchedMatch();
    process.kill(relay, 'SIGSTOP');
    expect(await server.stop()).toBe(0);
    expect(isAlive(relay)).toBe(false);
  });

  test('shows no more to the holder of a revoked grant, nor anything of a hidden game', async () => {
    const server = await launchServer({ flags: ['--access', 'private'] });
    const { operatorToken: token } = server;
    const operator = clientOf(server.url, token);
    const { game, move } = await matchOn(operator);
    const grants = [];
    for (const label of ['Gone', 'Stays']) grants.push(await operator.grants.create({ role: 'member', label }));
    const [gone, stays] = [
      await audienceOf(server, game, grants[0]?.token),
      await audienceOf(server, game, grants[1]?.token),
    ];
    await relayOf(server, gone, move);

    await operator.grants.revoke(grants[0]?.id ?? '');
    await Promise.all([gone.ended, gone.views.closed, gone.deltas.closed]);
    expect(gone.deltas.messages.at(-1)).toMatchObject({ type: 'error', code: 'access.invalid-token' });
    const revision = await move();
    await until(() => expect(stays.revisions()).toEqual([revision, revision, revision]));

    await operator.hide(game, { reason: 'A rude name' });
    await Promise.all([stays.ended, stays.views.closed, stays.deltas.closed]);
    expect(stays.views.messages.at(-1)).toMatchObject({ type: 'error', code: 'game.hidden' });
  });

  test("counts its spectators against an address's limit until they leave", async () => {
    const { server, game, move, audience } = await watchedMatch();
    const rest = Array.from({ length: 2000 - 3 }, () => createConnection(server.port, '127.0.0.1'));
    onTestFinished(() => rest.forEach(each => each.destroy()));
    for (const each of rest) each.write(`GET /api/games/${game}/events?after=9999 HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    await Promise.all(rest.map(each => once(each, 'data')));
    expect((await ask(`${server.url}/api/games/${game}/live`)).json).toMatchObject({ code: 'limit.connections' });

    audience.views.socket.terminate();
    await move();
    await until(async () =>
      expect((await listen(`${server.url}/api/games/${game}/live`)).response.statusCode).toBe(200),
    );
  });
});

describeWithPostgres('relays on one PostgreSQL', cluster => {
  const env = { SCOREBOOK_SECRET: 'the secret that both servers share' };

  test('a second server takes its own spectators, who wait out an outage of the store', async () => {
    const store = await cluster().newDatabase();
    const network = await faultyNetwork(cluster().port);
    onTestFinished(() => network.close());
    const [playing, showing] = [
      await launchServer({ flags: ['--store', store], env }),
      await launchServer({ flags: ['--store', store.replace(`:${cluster().port}/`, `:${network.port}/`)], env }),
    ];
    const client = clientOf(playing.url);
    const { game, move } = await matchOn(client);
    const audience = await audienceOf(showing, game);
    await relayOf(showing, audience, move);
    expect(relaysOf(playing)).toEqual([]);

    network.goDown();
    await move();
    await until(async () => expect((await ask(`${showing.url}/api/games/${game}`)).status).toBe(503));
    await move();
    network.recover();
    const view = await client.view(game);
    await until(() => expect(audience.seen()).toEqual([view, view, view]));
  });
});
