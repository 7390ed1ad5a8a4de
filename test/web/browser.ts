import { buffer } from 'node:stream/consumers';
import { chromium, type Browser, type BrowserContextOptions, type Download } from 'playwright-core';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import type { Copy } from '../../src/web/checker/copy.js';
import { chromiumPath } from './programs.js';

export { lanHost } from './programs.js';
export const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

let browser: Browser;

/** Tests that need Chromium. Without it they are left out, and say so. */
export function inChromium(name: string, define: () => void) {
  if (!chromiumPath) return leaveOut(name, 'Chromium');
  describe(`${name}`, () => {
    beforeAll(async () => {
      const endpoint = inject('chromiumEndpoint');
      if (!endpoint)
        throw new Error('Chromium is started only for a file of the browser project that calls inChromium.');
      browser = await chromium.connect(endpoint);
      return () => browser.close();
    });
    define();
  });
}

export function leaveOut(name: string, program: string) {
  const reason = `${program} is not on PATH, so these tests were left out: ${name}.`;
  test(`needs ${program}`, ({ skip }) => {
    expect(process.env.SCOREBOOK_TEST_REQUIRE_ALL, `${reason}`).not.toBe('1');
    process.stderr.write(`${reason}\n`);
    skip(reason);
  });
}

/** The browser's own words when a test cuts a line or stops a server while the page is connecting. */
const lostLine =
  /net::ERR_(CONNECTION_(REFUSED|RESET|CLOSED)|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE)|closed before receiving a handshake/;

/** A form asks what it would change while it is typed into, and a refusal is one of the answers. */
const refusedPreview = /status of (400|422).*dryRun=true/;

interface Visit extends BrowserContextOptions {
  /** Console errors that the test brings about on purpose. */
  tolerate?: RegExp;
  /** Another origin that the page may ask. */
  framed?: string;
  /** Starts a clock that the test can set or stop. It goes in first, since it cannot cancel an earlier timer. */
  clockAt?: Date | number;
}

/** A page in a browser profile of its own. The test fails if any tab logs an error, or asks another host for anything. */
export async function visit(url: string, { tolerate, framed, clockAt, ...options }: Visit = {}) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  const complaints: string[] = [];
  context.setDefaultTimeout(45_000);
  context.on('weberror', error => complaints.push(String(error.error().stack)));
  context.on('console', message => {
    const text = `${message.text()} (${message.location().url})`;
    if (message.type() !== 'error' || [lostLine, refusedPreview, tolerate].some(known => known?.test(text))) return;
    complaints.push(text);
  });
  context.on('request', request => {
    if (![new URL(url).origin, framed].includes(new URL(request.url()).origin))
      complaints.push(`Asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(complaints).toEqual([]);
  });
  if (clockAt) await context.clock.install({ time: clockAt });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name, exact: true });
export const labelled = (within: Page | Locator, label: string | RegExp) => within.getByLabel(label, { exact: true });

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 45_000, interval: 50 });
export const expectText = (where: Locator, text: string) => eventually(() => where.innerText()).toContain(text);

/** Fills in the open dialog, by its labels, and submits it. */
export async function answer(page: Page, answers: Record<string, string>, submit: string) {
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(answers)) await labelled(dialog, label).fill(value);
  await button(dialog, submit).click();
}

/** Asks for a seat in the match that the page shows, and waits for the answer, so that seats are taken in order. */
export async function join(page: Page, name: string) {
  await labelled(page, 'Your name').fill(name);
  await Promise.all([page.waitForResponse(/\/commands/), button(page, 'Join the match').click()]);
}

/** The revision up to which the browser keeps a game. It stores the receipt first and the history a moment later. */
export const keptRevision = (page: Page, game: string) =>
  page.evaluate(async id => {
    const kept = JSON.parse(localStorage.getItem(`scorebook.receipt.${id}`) ?? 'null');
    if (!kept || kept.isAhead) return kept?.receipt.revision;
    const resultOf = (request: IDBRequest) => new Promise(done => (request.onsuccess = () => done(request.result)));
    const database = (await resultOf(indexedDB.open('scorebook.histories'))) as IDBDatabase;
    const copy = await resultOf(database.transaction('copies').objectStore('copies').get(id));
    database.close();
    return (copy as Copy | undefined)?.histories.get(id)?.[kept.receipt.revision] && kept.receipt.revision;
  }, game);

export const gameOf = (page: Page) => new URL(page.url()).pathname.split('/')[2]!;

export const scoreOf = (page: Page, bowler: string) =>
  page.getByRole('group', { name: bowler, exact: true }).locator('.line-total strong').innerText().then(Number);

/** Lets the page draw so many frames. */
export const frames = (page: Page, count: number) =>
  page.evaluate(async left => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export const contentOf = async (download: Download) => buffer(await download.createReadStream());

export async function dropFile(page: Page, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text!], fileName!));
      return transfer;
    },
    [name, content.toString()],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}
