import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { bowl, exportOf, openBook } from '../books.js';
import { openTerminal, patiently, spawnScorebook } from '../cli/terminal.js';
import { rounds } from '../effort.js';
import { startLeague } from '../league/secretary.js';
import { hostMatch, serveInProcess } from '../server/serving.js';

test('a mirror of a busy server that is killed ten times ends with the same bytes', async () => {
  const [{ book, client, url }, { data, scorebook }] = [await serveInProcess(), openTerminal()];
  const league = await startLeague({}, book);
  await league.enter({ Owls: 'Ann 150', Larks: 'Ben 160' });
  const match = await hostMatch(client, ['Cy'], { tickMs: 100, countdownMs: 0 });
  const stop = new AbortController();
  const play = (async () => {
    for (let round = 1; !stop.signal.aborted; round++, await sleep(60)) {
      await bowl(book, 10, 7, 2, round % 10);
      if (round % 10 > 0 || round > 500) continue;
      await league.pair(round / 10, ['Owls', 'Larks']);
      await league.night(round / 10, { Owls: 'Ann 150 160 170', Larks: 'Ben 140 150 160' });
    }
  })();

  const copy = await openBook({ data });
  for (let kill = 0; kill < rounds(10); kill++) {
    const before = (await copy.list()).length;
    const { child, ended, seen } = spawnScorebook(data, 'mirror', url);
    // It is killed as soon as it has stored something, and so mostly with more under way.
    await expect.poll(async () => (await copy.list()).length, { ...patiently, interval: 10 }).toBeGreaterThan(before);
    child.kill('SIGKILL');
    await ended;
    expect(seen.out + seen.err).not.toMatch(/changed|not brought/);
    for (const { name } of await copy.leagues.list()) expect((await copy.leagues.audit(name)).ok).toBe(true);
  }
  stop.abort();
  await play;
  // The player may have topped out by now.
  await book.send(match.game, { type: 'PauseMatch' }).catch(() => {});

  expect(await scorebook('mirror', url, '--once')).toMatchObject({ code: 0 });
  expect(await exportOf(copy)).toBe(await exportOf(book));
  expect((await book.view(match.game)).revision).toBeGreaterThan(10);
});
