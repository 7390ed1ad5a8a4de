import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { example, jsonLines, openTerminal, patiently, spawnScorebook } from './terminal.js';

async function served() {
  const [there, here] = [openTerminal(), openTerminal()];
  const server = spawnScorebook(there.data, 'serve', '--port', '0', '--rate-limit', 'off', '--json');
  await expect.poll(() => server.seen.out, patiently).toContain('\n');
  const host = async (settings: object): Promise<string> =>
    (await there.json('send', 'new', JSON.stringify({ type: 'HostMatch', ...settings }))).game;
  return { there, here, server, host, url: JSON.parse(server.seen.out).url };
}

test('a bot plays a served match, and a watch follows it there by a prefix', async () => {
  const { here, there, host, url } = await served();
  const game = await host({ players: 1, rules: 'guideline' });
  const watching = here.start(['watch', game.slice(0, 6), '--server', url, '--json']);
  const latest = () => jsonLines(watching.seen.out).at(-1);
  await expect.poll(() => latest()?.status, patiently).toBe('waiting');

  const bot = here.start(['bot', game, '--server', url, '--name', 'Robo', '--speed', '100', '--json']);
  await expect.poll(() => latest().players[0]?.lines ?? 0, patiently).toBeGreaterThan(0);
  const { code, out } = await bot.interrupt();
  expect([code, JSON.parse(out)]).toMatchObject([0, { status: 'over', players: [{ name: 'Robo', out: 'left' }] }]);
  await expect.poll(latest, patiently).toEqual(await there.json('replay', game));
  expect((await watching.interrupt()).code).toBe(0);
});

test("a server's refusals, and its absence, are told in a sentence", async () => {
  const { here, server, host, url } = await served();
  const game = await host({ players: 2 });
  const failure = async (...args: string[]) => {
    const { code, err } = await here.scorebook(...args, '--server', url, '--json');
    return [code, jsonLines(err).at(-1).code];
  };
  expect(await failure('watch', 'zzz')).toEqual([1, 'game.unknown']);
  expect(await failure('bot', game, '--speed', '0')).toEqual([2, 'bot.speed']);
  server.child.kill('SIGTERM');
  expect((await server.ended).code).toBe(0);
  expect(await failure('watch', game)).toEqual([1, 'server.unreachable']);
});

test('whoever starts a game or a league on a server is given the token that goes on with it', async () => {
  const { url, book, operatorToken } = await serveInProcess();
  const terminal = openTerminal();
  const there = (...args: string[]) => terminal.scorebook(...args, '--server', url);
  const tokenIn = (err: string) => /--token (\S+)/.exec(err)![1];

  const { out, err } = await there('bowl', 'start', 'Ann', '--quiet');
  const game = out.trim();
  expect(await there('bowl', 'roll', game, 'X')).toMatchObject({ code: 1, err: expect.stringContaining('--token') });
  expect((await there('bowl', 'roll', game.slice(0, 6), 'X', '--token', tokenIn(err))).code).toBe(0);
  expect((await there('export', game)).out).toBe(await book.export(game));
  expect((await there('audit', game, '--claim', 'Ann=11')).code).toBe(1);

  const secretary = tokenIn((await there('league', 'start', 'Thursday', '--token', operatorToken)).err);
  const imported = await there('import', example('league-season.csv'), '--league', 'Thursday', '--token', secretary);
  expect(imported).toMatchObject({ code: 0, out: expect.stringContaining('added') });
  expect(JSON.parse((await there('league', 'show', 'Thursday', '--json')).out)).toEqual(await book.league('Thursday'));
  expect(await there('rebuild')).toMatchObject({ code: 2, err: expect.stringContaining('no --server') });
  expect(existsSync(terminal.data)).toBe(false);
});
