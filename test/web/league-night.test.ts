import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { firstNight, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, inChromium, labelled, link, phone, visit } from './browser.js';
import { enter } from './pad.js';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

/** A question comes as a refusal, which the browser logs. */
const asked = { tolerate: /status of 422/ };

async function typeFrom(page: Page, cell: string, keys: string) {
  await labelled(page, cell).click();
  await page.keyboard.type(keys);
}

async function duos() {
  const server = await serveInProcess();
  const token = await startDuos(server);
  const pins = async () => Object.fromEntries((await server.book.league('Duos')).teams.map(it => [it.name, it.pins]));
  return { ...server, token, pins };
}

inChromium("a league's night in the page", () => {
  test('the grid asks about a slip and about uneven teams, and counts what it shows', async () => {
    const { url, book, token, pins } = await duos();
    const page = await visit(`${url}/leagues/Duos/scores#secretary=${token}`, { ...phone, ...asked });
    await labelled(page, 'Bowler 2 of Pin Pals').fill('Benn');
    await typeFrom(page, 'Game 1 of Ann', '170v170150150150');
    await typeFrom(page, 'Game 1 of Cy', '160160160');
    await labelled(page, 'Bowler 2 of Gutter Kings').fill('Vacant');
    await labelled(page, 'Game 1 of Vacant').fill('150');
    await button(page, 'Save the match').click();
    await expectText(page.getByRole('alert'), 'has “150” in game 1, but scores 120');
    await expectText(group(page, 'Gutter Kings').locator('.totals').first(), '720');
    await expectText(group(page, 'Pin Pals').locator('.totals').first(), '910');

    await labelled(page, 'Bowler 2 of Gutter Kings').fill('');
    await button(page, 'Save the match').click();
    await expectText(page.getByRole('alert'), 'Pin Pals have 2 bowlers and Gutter Kings 1');
    await button(page, 'Give Gutter Kings a vacancy').click();
    await expectText(page.getByRole('alert'), 'Who is Benn?');
    expect(await book.list()).toEqual([]);

    // The scores are stored, but their answer never comes.
    await page.route(
      request => request.pathname.endsWith('/recaps') && !request.searchParams.has('dryRun'),
      route => route.fetch().then(() => route.abort('connectionreset')),
    );
    await button(page, 'This is Ben').click();
    await region(page, 'Saved').waitFor();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    expect(await pins()).toEqual({ 'Pin Pals': 910, 'Gutter Kings': 840 });
    expect(await labelled(page, 'Game 1 of Ben').inputValue()).toBe('150');
    expect(await labelled(page, 'Bowler 2 of Pin Pals').inputValue()).toBe('Vacant');
    expect(await page.locator('[name=reason], [role=alert]').count()).toBe(0);

    for (const cell of await group(page, 'Gutter Kings').locator('.cell').all()) await cell.fill('');
    await labelled(page, 'Reason').fill('They were another week’s');
    await labelled(page, 'Your name').fill('Kim');
    await button(page, 'Record the correction').click();
    await eventually(pins).toEqual({ 'Pin Pals': 910, 'Gutter Kings': 0 });
  });

  test('the roster and an import ask about namesakes and slips', async () => {
    const { url, book, token } = await duos();
    const page = await visit(`${url}/leagues/Duos/teams#secretary=${token}`, asked);
    const team = region(page, 'Gutter Kings');
    for (const [name, choice] of [
      ['Ann', 'Another Ann'],
      ['Anna', 'Anna is someone else'],
    ] as const) {
      await labelled(team, 'New bowler').fill(name);
      await page.keyboard.press('Enter');
      await button(team, choice).click();
      await eventually(() => labelled(team, 'New bowler').inputValue()).toBe('');
    }
    expect((await book.league('Duos')).teams[1]?.roster).toEqual(['Cy', 'Di', 'Ann (Gutter Kings)', 'Anna']);

    const rows = [
      'Week,Team,Opponent,Bowler,Game 1',
      '1,Pin Pals,Gutter Kings,Benn,151',
      '1,Gutter Kings,Pin Pals,Ann,122',
    ];
    await page.goto(`${url}/leagues/Duos/scores?way=sheet`);
    await page.setInputFiles('main [type=file]', {
      name: 'week.csv',
      mimeType: '',
      buffer: Buffer.from(rows.join('\n')),
    });
    await button(page, 'This is Ben').click();
    await button(page, 'Import into the league').click();
    await link(page, 'See the sheet').waitFor();
    const bowled = (await book.league('Duos')).bowlers.filter(({ games }) => games > 0);
    expect(bowled.map(({ name, pins }) => `${name} ${pins}`)).toEqual(['Ben 151', 'Ann (Gutter Kings) 122']);
  });

  test("a lane asks about a slip, shows the league's figures, leads on to the next game, and takes a protest", async () => {
    const { url, book, client, token } = await duos();
    await client.leagues.recap('Duos', firstNight, { token });
    const secretary = await visit(`${url}/leagues/Duos/scores?way=live#secretary=${token}`);
    const page = await visit(await secretary.locator('.lane-cards').getByRole('textbox').inputValue(), {
      ...phone,
      ...asked,
    });
    await labelled(page, 'Bowler 1 of Pin Pals').fill('Anne');
    await button(page, 'Absent: Di').click();
    await button(page, 'Start game 1').click();
    await button(page, 'This is Ann').click();
    await eventually(() => group(page, 'Di').locator('.line-total').textContent()).toMatch(/150.*204/);

    const { game } = (await client.leagues.bowler('Duos', 'Ann')).nights[1]!.lines[0]!;
    for (let frame = 1; frame < 30; frame++) await book.send(game, { type: 'RecordFrame', balls: [4, 5] });
    await expectText(page.locator('.turn'), 'Frame 10');
    await enter(page, '4');
    await enter(page, '5');
    await region(page, 'Line-ups').waitFor();
    const isInSight = () =>
      button(page, 'Start game 2').evaluate(
        it => it.getBoundingClientRect().bottom <= innerHeight && it.getBoundingClientRect().top >= 0,
      );
    await eventually(isInSight).toBe(true);

    // Without Di's absent score, the other team would seem to have won.
    for (const path of [`/games/${game}`, `/games/${game}/display`]) {
      await page.goto(url + path);
      await eventually(() => group(page, 'Di').locator('.line-total').textContent()).toMatch(/150.*204/);
      await expectText(page.locator('main'), 'Gutter Kings win with 348');
    }

    await page.goto(`${url}/leagues/Duos?week=2`);
    await button(page, /Pin Pals, game 1/).click();
    await button(page.getByRole('dialog'), /^90: Ann/).click();
    await button(page, 'Protest').click();
    await answer(
      page,
      { 'Protested by': 'Ann', 'It should be': '99', 'What is wrong': 'A spare' },
      'Record the protest',
    );
    await expectText(page.getByRole('dialog'), 'it should be 99');
    await link(secretary, 'Record').click();
    await button(secretary, 'Rule on the protest').click();
    await labelled(secretary, 'Note').fill('The printout agrees');
    await labelled(secretary, 'Ruled by').fill('Kim');
    await button(secretary, 'Record the ruling').click();
    await expectText(secretary.locator('main'), 'Upheld by Kim');
    await page.goto(`${url}/leagues/Duos/record`);
    for (const words of [
      'it should be 99',
      'Upheld by Kim: The printout agrees',
      'To protest a score, tell the secretary',
    ])
      await expectText(page.locator('main'), words);
  });

  test('on a private server, a game’s own link shows an absent score, and asks about a substitute’s name', async () => {
    const server = await serveInProcess({ access: 'private' });
    const { url, book } = server;
    await startDuos(server);
    const lines = [
      { bowler: 'Ann', team: 'Pin Pals' },
      { bowler: 'Di', team: 'Gutter Kings', absent: true },
    ];
    const { game, token } = await book.leagues.openLanes('Duos', { week: 1, team: 'Pin Pals', number: 1, lines });
    const page = await visit(`${url}/games/${game}#host=${token}`, { ...phone, ...asked });
    await eventually(() => group(page, 'Di').locator('.line-total').textContent()).toMatch(/150.*204/);

    await button(page, 'Line-up').click();
    await button(page, 'Add a late bowler').click();
    await answer(page, { Name: 'Benn', 'Your name': 'Kim' }, 'Add the bowler');
    await expectText(page.getByRole('alert'), 'Who is Benn?');
    expect((await book.view(game)).revision).toBe(0);
    await button(page, 'This is Ben').click();
    await expectText(group(page, 'Ben'), 'Hcp 63');
  });
});
