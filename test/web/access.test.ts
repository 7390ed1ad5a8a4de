import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { firstNight, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, contentOf, eventually, expectText, gameOf, inChromium, labelled } from './browser.js';
import { link, phone, scoreOf, visit } from './browser.js';

const refusals = { tolerate: /status of 40[13]/ };
const news = (page: Page) => page.locator('.link-news');
const linkIn = (within: Page | Locator, name: string | RegExp) => within.getByRole('textbox', { name }).inputValue();
const kept = (page: Page) => page.evaluate(() => JSON.stringify(Object.entries(localStorage)));
const tokenIn = (address: string) => address.split('=').at(-1)!;
/** The page asks after its links every few seconds, and at once when it is looked at again. */
const glance = (page: Page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), link(page, name).click()]);
  return { name: file.suggestedFilename(), text: String(await contentOf(file)) };
}

inChromium('links and who gets in', () => {
  test('a league is handed to a new secretary, who shuts out the old one and closes a week', async () => {
    const server = await serveInProcess({ access: 'members' });
    const token = await startDuos(server);
    const old = await visit(`${server.url}/leagues/Duos/scores?way=live#secretary=${token}`, refusals);
    await expectText(old.locator('.lane-cards'), 'Works until');
    const lane = await visit(await linkIn(old, /Scorer’s link/), { ...phone, ...refusals });
    await button(lane, 'Start game 1').click();
    await button(lane, 'Strike').waitFor();

    await button(old, 'Share').click();
    await button(old, 'Secretary').click();
    await answer(old, { 'Whose is it?': 'Lee’s phone' }, 'Make the link');
    const handed = await linkIn(old, 'Secretary’s link');
    expect(handed).not.toContain(token);
    await button(old, 'Close').click();

    const lee = await visit(handed, { ...phone, ...refusals });
    await link(lee, 'Links').click();
    await button(lee, 'Revoke “Lee’s phone”').waitFor();
    await lee.setViewportSize({ width: 320, height: 640 });
    expect(await labelled(lee, 'League').evaluate(tabs => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
    await button(lee, 'Revoke “Lee’s phone”').click();
    await expectText(lee.getByRole('dialog'), 'shut yourself out');
    await button(lee, 'Close').click();
    // Only the tap may tell this phone that its link has ended.
    await lane.route('**/api/access*', route => route.abort('connectionrefused'));
    await button(lee, 'Revoke “The first secretary link”').click();
    expect(await lee.getByRole('dialog').innerText()).not.toContain('shut yourself out');
    await button(lee, 'Yes, revoke').click();
    await eventually(() => lee.locator('.grants strong').allInnerTexts()).toEqual(['Lee’s phone']);

    await glance(old);
    await expectText(news(old), 'Your secretary’s link was revoked');
    expect([await link(old, 'Scores').count(), await kept(old)]).toEqual([0, expect.not.stringContaining(token)]);
    await link(old, 'Sheet').click();
    await expectText(old.locator('main'), 'Pin Pals');

    await button(lane, 'Strike').click();
    await expectText(lane.locator('main'), 'Not entered for');
    await lane.unrouteAll();
    await glance(lane);
    await expectText(news(lane), 'Your lane link for');
    await expectText(news(lane), 'Not saved: 1 ball');
    await button(lane, 'Strike').waitFor({ state: 'detached' });
    await button(lane, 'Discard').waitFor();
    expect(await scoreOf(lane, 'Ann')).toBe(0);

    await lee.goto(`${server.url}/leagues/Duos/scores?way=live&week=1`);
    const fresh = await linkIn(lee, /Scorer’s link/);
    await button(lee, 'Close week 1').click();
    await button(lee, 'Yes, close week 1').click();
    await expectText(lee.locator('main'), 'Week 1 is closed');
    await lane.goto(fresh);
    await expectText(news(lane), 'The link that you opened was revoked');

    await lane.goto(server.url);
    await button(lane, /Start a bowling game/).click();
    await expectText(lane.getByRole('dialog'), 'You need a member’s link');
  });

  test('a private server shows a member everything, a game’s scorer its series, and a stranger what they need', async () => {
    const server = await serveInProcess({ access: 'private' });
    const { url, book, operatorToken } = server;
    const secretary = await startDuos(server);
    await book.leagues.recap('Duos', firstNight);
    const operator = await visit(`${url}/links#operator=${operatorToken}`, { ...phone, ...refusals });
    await button(operator, 'New link').click();
    await labelled(operator, 'Expires').selectOption('In a week');
    await answer(operator, { 'Whose is it?': 'Front desk' }, 'Make the link');
    const membership = await linkIn(operator, 'Member’s link');
    await button(operator, 'Close').click();

    const member = await visit(membership, refusals);
    await button(member, /Start a bowling game/).click();
    expect(member.url()).toBe(`${url}/`);
    await member.getByRole('dialog').getByRole('textbox').first().fill('Ann');
    await member.keyboard.press('Enter');
    await button(member, 'Strike').click();
    const game = gameOf(member);
    await eventually(() => kept(member)).toContain(`receipt.${game}`);
    await button(member, 'Share').click();
    await expectText(member.getByRole('dialog'), 'This server is private');
    await button(member, 'Scorer').click();
    const leaked = await linkIn(member, 'Scorer link');
    await member.goto(`${url}/leagues/Duos`);
    expect(await download(member, 'CSV')).toEqual({
      name: expect.stringMatching(/^Duos.*csv$/),
      text: expect.stringContaining('Ann'),
    });

    const scorer = await visit(leaked, { ...phone, ...refusals });
    await eventually(() => scoreOf(scorer, 'Ann')).toBe(10);
    await eventually(() => kept(scorer)).toContain(`receipt.${game}`);
    const stranger = await visit(`${url}/games/${game}`, { ...phone, ...refusals });
    await expectText(stranger.locator('main'), 'you need a member’s or an official’s link');
    await stranger.goto(leaked);
    await button(stranger, 'Strike').waitFor();

    await button(scorer, 'Share').click();
    await button(scorer, 'Scorer').click();
    await button(scorer, 'Replace the link').click();
    await button(scorer, 'Yes, replace the link').click();
    await expectText(scorer.locator('main'), 'This is the new link');
    expect(await linkIn(scorer, 'Scorer link')).not.toBe(leaked);
    await button(scorer, 'Close').click();
    await glance(stranger);
    await expectText(news(stranger), 'has been replaced');
    await expectText(stranger.locator('h1'), 'This server is private');
    expect(await kept(stranger)).not.toContain(tokenIn(leaked));

    await button(scorer, 'Strike').click();
    await eventually(() => scoreOf(scorer, 'Ann')).toBe(30);
    await book.send(game, { type: 'AbandonGame', reason: 'The lane broke down' });
    const next = await book.next(game);
    await scorer.goto(`${url}/games/${next.game}/replay`);
    expect((await download(scorer, 'Export')).text).toContain('BowlingStarted');
    await scorer.goto(`${url}/leagues/Duos`);
    await expectText(scorer.locator('h1'), 'This server is private');

    const lanes = await server.client.leagues.token('Duos', { week: 2, team: 'Pin Pals' }, { token: secretary });
    await stranger.goto(`${url}/leagues/Duos/lanes?week=2&team=Pin+Pals#lanes=${lanes}`);
    await button(stranger, 'Start game 1').click();
    await button(stranger, 'Strike').waitFor();
    await button(stranger, 'Your links').click();
    await button(stranger, /^Forget the lane link/).click();
    await button(stranger, 'Yes, forget').click();
    await expectText(stranger.locator('h1'), 'This server is private');

    await member.goto('about:blank');
    await button(operator, 'Revoke every link').click();
    await button(operator, 'Yes, revoke every link').click();
    await expectText(operator.locator('h1'), 'This server is private');
    await member.goto(url);
    await expectText(news(member), 'Your member’s link has been revoked');
  });

  test('on a private server, an invited player meets a bot while a secretary watches', async () => {
    const server = await serveInProcess({ access: 'private' });
    const { url, book } = server;
    const { game, token } = await book.create({ type: 'HostMatch', players: 3, invited: ['Ann'] });
    const [invitation] = await book.invitations(game);
    const secretary = await visit(`${url}/leagues/Duos#secretary=${await startDuos(server)}`);
    await link(secretary, 'Scores').waitFor();
    await secretary.goto(`${url}/games/${game}`);
    const ann = await visit(`${url}/games/${game}#invite=${invitation!.token}`);
    await button(ann, 'Join as Ann').click();
    const host = await visit(`${url}/games/${game}#host=${token}`);
    await button(host, 'Add a bot').click();
    await answer(host, {}, 'Seat the bot');
    await eventually(async () => (await book.view<'tetris'>(game)).players.length).toBe(2);
    await button(host, /^Start/).click();
    await eventually(async () =>
      (await book.history(game)).some(it => it.command?.sender === 'seat:2' && it.command.input),
    ).toBe(true);
    await secretary.locator('.gallery').waitFor();
    for (const page of [secretary, ann, host]) expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  });
});
