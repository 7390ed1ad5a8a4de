import { expect, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { openBook } from '../books.js';
import { clientOf } from '../server/serving.js';
import { openTerminal } from './terminal.js';

test("the links that the terminal prints seat their players on the store's server", async () => {
  const { scorebook, json, data } = openTerminal();
  const { game } = await json('send', 'new', '{"type":"HostMatch","players":3,"invited":["Ann","Ben"]}');
  expect((await scorebook('replay', game)).out).toContain('Seats are kept for Ann, Ben.');
  const { out } = await scorebook('invitations', game, '--public-url', 'https://club.example/scores');
  const [, token] = new RegExp(`^Ben: https://club.example/scores/games/${game}#invite=(.+)$`, 'm').exec(out)!;

  const server = await serve(await openBook({ data }), { port: 0, log: { write() {} } });
  const joined = await clientOf(server.url)
    .join(game, 'Ben', { token })
    .finally(() => server.close());
  expect(joined.token).toBe(token);
  expect(await scorebook('invitations', game, '--public-url', 'scores')).toMatchObject({
    code: 2,
    err: expect.stringContaining('--public-url must be'),
  });
});
