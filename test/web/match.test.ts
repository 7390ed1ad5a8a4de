import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Opener } from '../../src/games/kinds.js';
import { launchServer } from '../e2e/server-process.js';
import { clientOf, hostMatch, serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, frames, gameOf, inChromium, join, labelled } from './browser.js';
import { link, phone, visit } from './browser.js';
import { slowLine } from './slow-line.js';

/** Stones that all but stand still, so that only keys move them. */
const still = {
  type: 'HostMatch',
  players: 1,
  rules: 'guideline',
  tickMs: 60_000,
  lockDelayMs: 60_000,
  seed: 7,
} as const;

const falling = (page: Page) => page.locator('[aria-busy=false] .arena-own .well-falling .block');

/** The cells of a drawn shape, as `x y`. */
const cellsIn = (path: string | null) => (path?.match(/(?<=M)\d+ \d+/g) ?? []).toSorted();
const rightmost = async (page: Page) =>
  Math.max(...cellsIn(await falling(page).getAttribute('d')).map(cell => parseInt(cell)));

async function drawnStack(page: Page, player: string) {
  const blocks = page.getByRole('img', { name: `The field of ${player}` }).locator('.well-stack .block');
  return cellsIn((await blocks.evaluateAll(paths => paths.map(path => path.getAttribute('d')))).join(''));
}

const stackIn = (grid: readonly string[]) =>
  grid
    .toReversed()
    .flatMap((row, y) => Array.from(row).flatMap((letter, x) => (letter === '.' ? [] : [`${x} ${y}`])))
    .toSorted();

async function playAlone(settings: Partial<Opener<'tetris'>> = {}, { addedMs = 0, device = {} } = {}) {
  const { port, client, book } = await serveInProcess();
  const line = await slowLine(port, addedMs);
  const { game } = await client.create({ ...still, ...settings });
  const page = await visit(`${line.url}/games/${game}`, device);
  await join(page, 'Ada');
  await falling(page).waitFor();
  return {
    page,
    line,
    client,
    player: async () => (await book.view(game)).players[0]!,
    history: () => client.history(game),
  };
}

inChromium('Tetris in the page', () => {
  test('two pages play one match, one through 100 ms of delay, and both end on the replayed view', async () => {
    const { url, port, book } = await serveInProcess();
    const ada = await visit(url);
    await button(ada, /Host a Tetris match/).click();
    expect(await labelled(ada, 'Time limit, minutes').inputValue()).toBe('5');
    await answer(ada, { 'Your name': 'Ada' }, 'Host the match');
    await expectText(ada.locator('main'), '1 of 2 joined');
    const game = gameOf(ada);
    expect(await labelled(ada, 'Invitation link').inputValue()).toBe(`${url}/games/${game}`);

    const ben = await visit(`${(await slowLine(port, 100)).url}/games/${game}`);
    await join(ben, 'Ben');
    await falling(ben).waitFor();
    await ben.keyboard.press('Space');
    await button(ada, 'Pause').click();
    await expectText(ben.locator('.arena-own'), 'Paused');
    await ben.reload();
    await falling(ben).waitFor();
    await button(ada, 'Resume').click();

    // Neither may top out before the other has played.
    for (const [seat, page] of [ada, ben].entries()) {
      const stones = async () => (await book.view<'tetris'>(game)).players[seat].stones;
      for (let before = await stones(); before <= 5; before = await stones()) {
        await eventually(() => page.locator('.arena-own').innerText()).not.toContain('Paused');
        await page.keyboard.press('Space');
        await eventually(stones).toBeGreaterThan(before);
      }
    }
    const playOut = async (page: Page, keys: string[]) => {
      while (!(await labelled(page, 'Result').isVisible())) for (const key of keys) await page.keyboard.press(key);
    };
    await Promise.all([playOut(ada, ['ArrowLeft', 'ArrowUp', 'Space']), playOut(ben, ['c', 'ArrowRight', 'Space'])]);

    const view = await book.view<'tetris'>(game);
    expect(view.players.map(({ stones }) => stones > 5)).toEqual([true, true]);
    const expectFinalView = async (page: Page) => {
      for (const { name, grid } of view.players) {
        await eventually(() => drawnStack(page, name)).toEqual(stackIn(grid.slice(-22)));
      }
      const scores = view.players.toSorted((a, b) => a.rank - b.rank).map(({ score }) => score.toLocaleString('en'));
      expect(await labelled(page, 'Scores').locator('strong').allInnerTexts()).toEqual(scores);
    };
    await expectFinalView(ada);
    await expectFinalView(ben);

    await button(ben, 'Receipt').click();
    const receipt = await labelled(ben.getByRole('dialog'), 'Receipt').inputValue();
    expect((await book.audit(game, { receipt })).games[0]?.checks).toMatchObject({
      rules: 'passed',
      receipt: 'passed',
    });
    await button(ben, 'Close').click();
    await link(ben, 'Replay').click();
    await labelled(ben, 'Timeline').waitFor();
    await expectFinalView(ben);

    await link(ben, 'Match').click();
    await button(ada, 'Rematch').click();
    await button(ben, 'Rematch').click();
    await expectText(ben.locator('.arena-own'), 'Ben');
    expect(gameOf(ben)).toBe(gameOf(ada));
    expect(gameOf(ben)).not.toBe(game);
  });

  test.for(['guideline', 'classic'] as const)(
    '%s inputs show by the next frame with no answer from the server, and the answers move nothing',
    async rules => {
      const lockDelayMs = rules === 'classic' ? undefined : still.lockDelayMs;
      const { page, line, player } = await playAlone({ rules, lockDelayMs }, { addedMs: 100 });
      const drawings = await page.evaluateHandle(() => {
        const well = document.querySelector('.arena-own .well')!;
        const seen = [well.innerHTML];
        const note = () => seen.at(-1) !== well.innerHTML && seen.push(well.innerHTML);
        new MutationObserver(note).observe(well, { subtree: true, attributes: true, childList: true });
        return seen;
      });

      const resume = line.stall();
      const keys = ['ArrowLeft', 'ArrowLeft', 'ArrowDown', 'Space', 'ArrowRight', 'ArrowRight', 'Space', 'ArrowLeft'];
      const counts = await drawings.evaluate(async (seen, codes) => {
        const afterEach = [];
        for (const code of codes) {
          for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code }));
          await new Promise(requestAnimationFrame);
          afterEach.push(seen.length - 1);
        }
        return afterEach;
      }, keys);
      expect(counts).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
      expect((await player()).stones).toBe(0);

      resume();
      const predicted = cellsIn(await falling(page).getAttribute('d'));
      await eventually(async () => (await player()).falling?.cells.map(cell => cell.join(' ')).toSorted()).toEqual(
        predicted,
      );
      expect(await drawnStack(page, 'Ada')).toEqual(stackIn((await player()).grid));
      // The end of the match reaches the page after every answer.
      await button(page, 'Leave the match').click();
      await button(page, 'Leave').click();
      await labelled(page, 'Result').waitFor();
      expect(await drawings.evaluate(seen => seen.length - 1)).toBe(keys.length);
    },
  );

  test('repeating to the right resumes after left is tapped, and a window that loses the focus lets go', async () => {
    const { page, history } = await playAlone();
    await page.keyboard.down('ArrowRight');
    await eventually(() => rightmost(page)).toBe(9);
    await page.keyboard.press('ArrowLeft');
    const shifts = async () =>
      (await history()).flatMap(event => (event.type === 'StoneShifted' ? event.data.columns : []));
    await eventually(async () => (await shifts()).join(' ')).toMatch(/ -1( 1)+$/);
    await eventually(() => rightmost(page)).toBe(9);

    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await page.keyboard.press('Space');
    const entered = await rightmost(page);
    await frames(page, 30);
    expect(await rightmost(page)).toBe(entered);
    expect(entered).toBeLessThan(7);
  });

  test('a rebound key and an instant repeat outlast a reload', async () => {
    const { page, player } = await playAlone();
    await button(page, 'Controls').click();
    await button(page, /^Hard drop/).click();
    await page.keyboard.press('Enter');
    await page.getByLabel('Time between repeats').fill('0');
    await page.reload();
    await falling(page).waitFor();

    await page.keyboard.press('Space');
    await page.keyboard.press('Enter');
    await eventually(async () => (await player()).stones).toBe(1);
    await button(page, 'Controls').click();
    await expectText(page.getByRole('dialog'), 'Instant');
    expect((await player()).stones).toBe(1);
  });

  test('a phone plays by touch, with the field and the controls in sight', async () => {
    const { page, history } = await playAlone({}, { device: phone });
    for (const name of ['Hold', 'Move left', 'Turn right', 'Hard drop']) await button(page, name).tap();
    await eventually(async () => (await history()).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['StoneHeld', 'StoneShifted', 'StoneRotated', 'StoneLocked']),
    );
    const pad = (await labelled(page, 'Touch controls').boundingBox())!;
    expect(await page.evaluate(() => scrollY)).toBe(0);
    expect(pad.y + pad.height).toBeLessThan(phone.viewport.height);
  });

  test('a late spectator on a phone takes deltas, sees the clock run, and is right again after a restart', async () => {
    const server = await launchServer();
    const client = clientOf(server.url);
    const { game, tokens } = await hostMatch(client, ['Ada'], { ...still, countdownMs: 0 });
    const seat = await client.play(game, tokens[0]);
    await seat.send({ type: 'HardDrop' });
    const page = await visit(server.url, phone);
    const heard = new Set<string>();
    page.on('websocket', socket => {
      if (socket.url().includes(game))
        socket.on('framereceived', ({ payload }) => heard.add(JSON.parse(String(payload)).type));
    });
    await page.goto(`${server.url}/games/${game}`);
    const dropAndSee = async () => {
      await seat.send({ type: 'HardDrop' });
      await eventually(() => drawnStack(page, 'Ada')).toEqual(stackIn((await client.view(game)).players[0]!.grid));
    };
    while (!heard.has('delta')) await dropAndSee();
    const clock = await page.getByRole('timer').innerText();
    await eventually(() => page.getByRole('timer').innerText()).not.toBe(clock);

    await server.stop('SIGKILL');
    await server.relaunch();
    await dropAndSee();
    expect(heard).not.toContain('events');
    seat.close();
    await expectText(page.getByRole('list', { name: 'Scores' }), 'offline');
  });

  test('a display invites players to its lobby, and a host of four sees every field and Pause at once', async () => {
    const { url, client } = await serveInProcess();
    const { game, token } = await client.create({ ...still, players: 4 });
    const display = await visit(`${url}/games/${game}/display`);
    for (const name of ['Ben', 'Cy', 'Di']) await client.join(game, name);
    await expectText(labelled(display, 'Invitation'), '3 of 4 joined');
    await expectText(labelled(display, 'Invitation'), `${url}/games/${game}`);

    const host = await visit(`${url}/games/${game}#host=${token}`, { viewport: { width: 1280, height: 800 } });
    await join(host, 'Ada');
    await labelled(display, 'Fields').waitFor();
    await falling(host).waitFor();
    const pause = (await button(host, 'Pause').boundingBox())!;
    expect(pause.y + pause.height).toBeLessThan(800);
  });

  test('two tabs hold two seats, the host removes one and starts early, and a bot plays on after a reload', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create({ ...still, players: 4 });
    const host = await visit(`${url}/games/${game}#host=${token}`);
    const tab = await host.context().newPage();
    await tab.goto(host.url());
    await join(host, 'Ada');
    await join(tab, 'Ben');
    await tab.getByText('You', { exact: true }).waitFor();
    await button(host, 'Remove Ben').click();
    await expectText(tab.locator('main'), '1 of 4 joined');
    await join(tab, 'Cy');
    await button(host, 'Add a bot').click();
    await labelled(host, 'Pace').selectOption('Merciless');
    await answer(host, {}, 'Seat the bot');
    await expectText(host.locator('main'), '3 of 4 joined');
    await button(host, 'Start now').click();
    await host.locator('.arena-own').waitFor();

    await host.reload();
    await expectText(host.locator('.arena-own'), 'Ada');
    await expectText(tab.locator('.arena-own'), 'Cy');
    const botsStones = async () => (await book.view(game)).players[2]!.stones;
    const before = await botsStones();
    await eventually(botsStones).toBeGreaterThan(before + 2);

    await tab.close();
    await expectText(labelled(host, 'Scores'), 'offline');
    const reopened = await host.context().newPage();
    await reopened.goto(host.url());
    await button(reopened, 'Take that seat here').click();
    await expectText(reopened.locator('.arena-own'), 'Cy');
  });
});
