import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { auditFile, openScorebook } from '../dist/index.js';
import { playLong } from './long-match.js';
import { interleave, milliseconds, newFolder, ratio, report, spread, target } from './measure.js';
import { serveScorebook } from './scorebook-process.js';

const rounds = 5;
/** Chromium maps this name to loopback, and gives its pages no more than plain HTTP on a LAN has. */
const lanHost = 'lanes.scorebook.test';

export const executablePath = ['chromium-headless-shell', 'chromium', 'chromium-browser']
  .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
  .find(path => existsSync(path));

/** Runs in the page. It notes the longest task of the main thread, and each value that a progress bar shows. */
function observe() {
  const seen = (window.seen = { longest: 0, shares: new Set() });
  new PerformanceObserver(tasks => {
    for (const { duration } of tasks.getEntries()) seen.longest = Math.max(seen.longest, duration);
  }).observe({ type: 'longtask' });
  setInterval(() => seen.shares.add(document.querySelector('progress[value]')?.value), 50);
}

/** The audit of a long match's evidence in Node, and in Chromium in each of the three ways that the page has. */
export async function browserAudit() {
  if (!executablePath) return console.log('Chromium is not on PATH, so this was left out.');
  const data = newFolder();
  const [evidence, verifier] = [join(data, 'evidence.jsonl'), join(data, 'verify.html')];
  const book = await openScorebook({ data, clock: false });
  const game = await playLong(book);
  const [{ revision }, key] = [await book.view(game), await book.publicKey()];
  writeFileSync(evidence, await book.evidence(game));
  await book.close();
  const terminal = [new URL('../dist/cli/main.js', import.meta.url).pathname, 'verifier', '--key', key];
  writeFileSync(verifier, execFileSync(process.execPath, terminal, { maxBuffer: 2 ** 24 }));

  const server = await serveScorebook(data, [], ['--public-url', `http://${lanHost}`, '--access', 'open']);
  const url = `http://${lanHost}:${new URL(server.url).port}`;
  const args = [`--host-resolver-rules=MAP ${lanHost} 127.0.0.1, MAP * ~NOTFOUND`, '--no-proxy-server'];
  const browser = await chromium.launch({ executablePath, args });
  const [longest, steps] = [{}, {}];

  /** Each round has a new profile, so its worker starts cold. */
  const inPage = (name, first, act) => async () => {
    const page = await browser.newPage();
    await page.addInitScript(observe);
    await page.goto(first);
    await page.locator('input[type=file]').waitFor({ state: 'attached' });
    await page.evaluate(() => (seen.longest = 0));
    const time = await milliseconds(async () => {
      await act(page);
      await page.waitForFunction(() => document.querySelector('.verdict:is(.good, .caution, .bad)'), null, {
        polling: 20,
        timeout: 300_000,
      });
    });
    assert.match(await page.locator('.verdict').innerText(), /checks out/);
    const { task, shares } = await page.evaluate(() => ({ task: seen.longest, shares: seen.shares.size - 1 }));
    (longest[name] ??= []).push(task);
    (steps[name] ??= []).push(shares);
    await page.context().close();
    return time;
  };
  const choose = page => page.setInputFiles('input[type=file]', evidence);
  const ways = {
    'the verifier': [pathToFileURL(verifier).href, choose],
    'a dropped file': [`${url}/audit`, choose],
    'a stored match': [`${url}/audit`, page => page.goto(`${url}/games/${game}/audit`)],
  };
  try {
    const { Node, ...inBrowser } = await interleave(
      {
        Node: () => milliseconds(async () => assert((await auditFile(evidence, { key })).ok)),
        ...Object.fromEntries(Object.entries(ways).map(([name, way]) => [name, inPage(name, ...way)])),
      },
      rounds,
    );
    const measured = all =>
      Object.fromEntries(Object.entries(all).map(([name, each]) => [name, spread(each.slice(1))]));
    report(`The audit of ${revision + 1} events, in Chromium ${browser.version()}`, 'ms', { Node, ...inBrowser });
    for (const [name, times] of Object.entries(inBrowser))
      target(`${name}, over Node`, ratio(times, Node), { atMost: 3 });
    report('The longest task of the main thread, or 0 if none took 50', 'ms', measured(longest));
    for (const [name, { median }] of Object.entries(measured(longest))) target(name, median, { atMost: 200 });
    report('Progress', 'steps shown', measured(steps));
  } finally {
    await browser.close();
    await server.stop();
  }
}
