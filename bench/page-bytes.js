import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { executablePath } from './browser-audit.js';
import { crowds, gather } from './crowd.js';
import { newFolder, report, spread } from './measure.js';
import { serveScorebook } from './scorebook-process.js';

const [lateMs, rounds, roundMs] = [10_000, Number(process.env.SCOREBOOK_BENCH_ROUNDS ?? 5), 4000];
const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Runs in the page. It counts the frames in which a falling stone was drawn anew, and notes the longest task. */
function observe() {
  const seen = (window.seen = { draws: 0, longest: 0 });
  const isFalling = ({ target }) => target.closest?.('.well-falling');
  new MutationObserver(changes => (seen.draws += Number(changes.some(isFalling)))).observe(document, {
    subtree: true,
    attributes: true,
  });
  new PerformanceObserver(tasks => {
    for (const { duration } of tasks.getEntries()) seen.longest = Math.max(seen.longest, duration);
  }).observe({ type: 'longtask' });
}

/** All that Chromium receives, on sockets and over HTTP, while it shows a match of four. */
export async function pageBytes() {
  if (!executablePath) return console.log('Chromium is not on PATH, so this was left out.');
  const server = await serveScorebook(newFolder());
  const browser = await chromium.launch({ executablePath, args: ['--no-proxy-server'] });
  for (const [name, path] of Object.entries({ 'The match page': '', 'The display': '/display' })) {
    let game;
    const people = await gather(crowds.generator, server.url, 1, (_, id) => ((game = id), []));
    const page = await browser.newPage(phone);
    await page.addInitScript(observe);
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    let bytes = 0;
    session.on('Network.webSocketFrameReceived', ({ response }) => (bytes += Buffer.byteLength(response.payloadData)));
    session.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));
    await sleep(lateMs);
    await page.goto(`${server.url}/games/${game}${path}`);
    await sleep(roundMs);
    const measured = [];
    while (measured.length < rounds) {
      await page.evaluate(() => Object.assign(window.seen, { draws: 0, longest: 0 }));
      bytes = 0;
      const { seconds } = await people.measure(() => sleep(roundMs));
      measured.push({ bytes, seconds, ...(await page.evaluate(() => window.seen)) });
    }
    await page.close();
    await people.leave();
    report(`${name}, for a spectator of four players at eight inputs a second`, 'by round', {
      'Bytes a second': spread(measured.map(round => round.bytes / round.seconds)),
      'Drawings of moved stones a second': spread(measured.map(({ draws, seconds }) => draws / seconds)),
      'Longest task of over 50 ms': spread(measured.map(({ longest }) => longest)),
    });
  }
  await browser.close();
  await server.stop();
}
