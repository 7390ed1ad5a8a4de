import { describe, expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { eventually, leaveOut } from './browser.js';
import { hasWebKit } from './programs.js';
import { openWebKit } from './webkit.js';

const button = (name: string) => `//button[contains(normalize-space(), "${name}") or @aria-label="${name}"]`;

describe('the page in WebKit', () => {
  if (!hasWebKit) return leaveOut('the page in WebKit', 'WebKitWebDriver or Xvfb');
  test('WebKit scores a game, follows one, and plays with the touch pad', async () => {
    const { url, book, client } = await serveInProcess();
    const { session, run, find, text, click, type, tap } = await openWebKit();
    const complaints = () => run('return window.complaints ?? []');
    async function open(path: string) {
      expect(await complaints()).toEqual([]);
      await session('/url', { url: url + path });
      await run(`window.complaints = [];
        addEventListener('error', event => complaints.push(event.message));
        addEventListener('unhandledrejection', event => complaints.push(String(event.reason)));`);
    }
    await session('/window/rect', { width: 420, height: 900 });

    await open('/');
    await click(button('Start a bowling game'));
    await type('//*[@aria-label="Bowler 1"]', 'Ada');
    await click(button('Start the game'));
    await tap(`//*[@aria-label="Next ball"]${button('Strike')}`);
    await type('//main', `7/${'x'.repeat(10)}`);
    await eventually(text).toContain('Ada bowled 280');
    await eventually(() => book.list()).toMatchObject([{ status: 'over', players: [{ name: 'Ada', score: 280 }] }]);

    const { game: followed } = await book.create({ type: 'StartBowling', bowlers: ['Ben'] });
    await open(`/games/${followed}`);
    await find('//*[@role="group" and @aria-label="Ben"]');
    for (let ball = 0; ball < 20; ball++) await book.send(followed, { type: 'RollBall', pins: 4 });
    await eventually(text).toContain('Ben bowled 80');

    const still = { rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000, seed: 7 } as const;
    const { game } = await client.create({ type: 'HostMatch', players: 1, ...still });
    await open(`/games/${game}`);
    await type('//input[@name="player"]', 'Cy');
    await click(button('Join the match'));
    await find('//*[@aria-busy="false"]//*[contains(@class, "well-falling")]');
    for (const name of ['Hold', 'Move left', 'Turn right', 'Hard drop']) await tap(button(name));
    await eventually(async () => (await client.history(game)).map(event => event.type)).toEqual(
      expect.arrayContaining(['StoneHeld', 'StoneShifted', 'StoneRotated', 'StoneLocked']),
    );
    const overflow = `const { bottom } = document.querySelector('.touch-pad').getBoundingClientRect();
      return [scrollY > 0, bottom > innerHeight, document.documentElement.scrollWidth > innerWidth]`;
    expect(await run(overflow)).toEqual([false, false, false]);
    expect(await complaints()).toEqual([]);
  }, 240_000);
});
