import { expect, test } from 'vitest';
import { jsonLines, openTerminal, patiently } from '../cli/terminal.js';
import { serveInProcess } from '../server/serving.js';
import { giveUp, host } from './playing.js';

async function firstGame() {
  const terminal = openTerminal();
  const game = await terminal.startBowling('Ann', 'Ben', '--handicap', 'Ben=30');
  await terminal.scorebook('bowl', 'total', game, 'Ann', '150');
  await terminal.scorebook('bowl', 'total', game, 'Ben', '130');
  return { ...terminal, game };
}

test('next opens one game, and series adds the games up', async () => {
  const { scorebook, json, game } = await firstGame();
  const next = (await scorebook('next', game.slice(0, 6), '--quiet')).out.trim();
  expect(await json('next', game)).toMatchObject({ game: next, gameNumber: 2 });
  await scorebook('bowl', 'roll', next, '7');
  expect((await scorebook('series', next)).out.split('\n')).toEqual([
    'Series of 2 games',
    'Player    1  2  Total  With handicap  Wins',
    'Ben     130  0    130            190     1',
    'Ann     150  7    157            157     0',
    '',
    'No.  Game                  Status',
    `  1  ${game}      over`,
    `  2  ${next}  playing`,
    '',
  ]);
  expect(await scorebook('next', next)).toMatchObject({ code: 1, err: expect.stringContaining('is not over') });
});

test('award gives a set, which the match, the series and the audit then say', async () => {
  const { scorebook } = openTerminal();
  const opener = JSON.stringify({ type: 'HostMatch', players: 2, firstTo: 2, invited: ['Ann', 'Ben'] });
  const game = (await scorebook('send', 'new', opener)).out.trim();
  const { out } = await scorebook('award', game, 'Ann', '--set', '--by', 'Kim', '--reason', 'No show');
  expect(out).toContain('Kim awards the set to Ann: No show');
  expect((await scorebook('series', game)).out).toContain('Series of 1 game · first to 2 · awarded to Ann');
  expect((await scorebook('audit', game)).out).toMatch(/winner of the set.* to Ann\n +by Kim/);
});

test('series --watch moves on to the next game', async () => {
  const { start, json, game } = await firstGame();
  const [person, program] = [start(['series', game, '--watch']), start(['series', game, '--watch', '--json'])];
  await expect.poll(() => person.seen.out, patiently).toContain('Series of 1 game · led by Ben');
  const next = await json('next', game);
  await expect.poll(() => person.seen.out, patiently).toContain(`game ${next.game}`);
  await expect.poll(() => jsonLines(program.seen.out).at(-1)?.games, patiently).toEqual([game, next.game]);
  expect(await person.interrupt()).toMatchObject({ code: 0, err: '' });
});

test("series reads a server's set, and prints names as text", async () => {
  const { book, url } = await serveInProcess();
  const game = await host(book, ['Ann', '__proto__'], { firstTo: 1 });
  await giveUp(book, game, 'Ann');
  const { out } = await openTerminal().scorebook('series', game, '--server', url);
  expect(out).toContain('Series of 1 game · first to 1 · won by __proto__');
  expect(out).toMatch(/^__proto__ +0 +0 +1$/m);
});

test('export --series writes every game', async () => {
  const { scorebook, json, game } = await firstGame();
  const next = await json('next', game);
  const [one, two] = [await scorebook('export', game), await scorebook('export', next.game)];
  expect((await scorebook('export', next.game, '--series')).out).toBe(one.out + two.out);
  expect(await scorebook('export', '--all', '--series')).toMatchObject({ code: 2, out: '' });
});
