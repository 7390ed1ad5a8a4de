import { expect, test } from 'vitest';
import { jsonLines, openTerminal, patiently, spawnScorebook } from './terminal.js';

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
