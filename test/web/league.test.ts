import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { launchServer } from '../e2e/server-process.js';
import { firstNight, startDuos } from '../server/duos.js';
import { clientOf, serveInProcess } from '../server/serving.js';
import {
  answer,
  button,
  contentOf,
  eventually,
  expectText,
  inChromium,
  labelled,
  link,
  phone,
  visit,
} from './browser.js';
import { enter, saved } from './pad.js';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const rowsOf = async (where: Locator) =>
  (await where.locator('tbody tr').allInnerTexts()).map(row => row.replaceAll(/\s+/g, ' ').trim());
const overflow = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** Lets a test keep the live tables from a page, while its requests are still answered. */
async function holdTables(page: Page) {
  let [open, release] = [Promise.resolve(), () => {}];
  await page.routeWebSocket('**/api/live/socket', socket => {
    socket.connectToServer().onMessage(message => void open.then(() => socket.send(message)));
  });
  await page.reload();
  return { hold: () => void (open = new Promise(resolve => (release = resolve))), release: () => release() };
}

const secondNight = `Week,Team,Opponent,Bowler,Game 1,Game 2,Game 3
2,Pin Pals,Gutter Kings,Ann,170,170,170
2,Pin Pals,Gutter Kings,Ben,151,160,160
2,Gutter Kings,Pin Pals,Cy,160,160,160
2,Gutter Kings,Pin Pals,Di,160,160,160
`;

inChromium('a league in the page', () => {
  test('a secretary goes from an empty store through two weeks and a protest to the printed sheet', async () => {
    const { url, operatorToken } = await launchServer();
    const operator = await visit(url);
    await link(operator, 'Leagues').click();
    await button(operator, 'Start a league').click();
    await operator.getByText('Points, absences and other rules').click();
    const rules = { 'Handicap basis': '220', Percentage: '90', 'Games to establish an average': '3' };
    await answer(operator, { Name: 'Duos', ...rules, 'Operator’s token': operatorToken }, 'Start the league');
    await button(operator, 'Share').click();
    await button(operator, 'Secretary').click();
    await answer(operator, { 'Whose is it?': 'Kim' }, 'Make the link');

    const page = await visit(await operator.getByRole('textbox', { name: 'Secretary’s link' }).inputValue());
    await link(page, 'Enter the teams').click();
    const teams = { 'Pin Pals': { Ann: 170, Ben: 150 }, 'Gutter Kings': { Cy: 160, Di: 160 } };
    for (const [team, bowlers] of Object.entries(teams)) {
      await labelled(page, 'New team').fill(team);
      await page.keyboard.press('Enter');
      await eventually(() => labelled(page, 'New team').inputValue()).toBe('');
      for (const [bowler, average] of Object.entries(bowlers)) {
        await labelled(region(page, team), 'New bowler').fill(bowler);
        await labelled(region(page, team), 'Entering average').fill(String(average));
        await page.keyboard.press('Enter');
        await eventually(() => labelled(region(page, team), 'New bowler').inputValue()).toBe('');
      }
    }
    await link(page, 'Schedule').click();
    await button(page, 'Draw a round robin').click();
    await answer(page, { Weeks: '3', 'Its date': '2026-09-01' }, 'Draw the schedule');
    await region(page, 'Week 3').waitFor();

    const spectator = await visit(`${url}/leagues/duos`, phone);
    await link(page, 'Scores').click();
    await labelled(page, 'Game 1 of Ann').click();
    await page.keyboard.type('175170165150145150');
    await labelled(page, 'Game 1 of Cy').click();
    await page.keyboard.type('160'.repeat(6));
    await page.reload();
    await button(page, 'Save the match').click();
    const standings = () => rowsOf(region(spectator, 'Standings'));
    await eventually(standings).toEqual(['1 Gutter Kings 3 1 960 1,284', '2 Pin Pals 1 3 955 1,279']);

    await button(page, 'Import').click();
    await page.setInputFiles('main [type=file]', {
      name: 'week-2.csv',
      mimeType: '',
      buffer: Buffer.from(secondNight),
    });
    await button(page, 'Import into the league').click();
    await link(page, 'See the sheet').click();
    await eventually(standings).toEqual(['1 Pin Pals 5 3 1,936 2,587', '2 Gutter Kings 3 5 1,920 2,568']);

    const dialog = page.getByRole('dialog');
    await button(page, '430: Pin Pals, game 1, won').click();
    await expectText(dialog, 'Pin Pals 321 + 109 = 430 beat Gutter Kings 320 + 108 = 428');
    await button(dialog, '45').click();
    await expectText(dialog, '510 pins in 3 games');
    await expectText(dialog, '90% of (220 − 170) = 45');
    await button(dialog, '170: Ann, game 2 of week 1').click();
    await link(dialog, 'Replay').click();
    await page.waitForURL(/\/games\/.*\/replay/);
    await page.goBack();
    await button(dialog, 'Protest').click();
    await answer(page, { 'Protested by': 'Ben', 'What is wrong': 'It was 180' }, 'Record the protest');
    await button(dialog, 'Rule on the protest').click();
    await answer(page, { Note: 'The printout has 180', 'Ruled by': 'Kim' }, 'Record the ruling');
    await expectText(dialog, 'Upheld');
    await button(dialog, 'Correct the score').click();
    await labelled(dialog, 'It should be').fill('180');
    await expectText(dialog, 'This would change');
    await button(dialog, /^Show all/).click();
    const preview = await dialog.locator('.changes li').allInnerTexts();
    expect(preview.join('\n')).toMatch(/game 2 of week 1 goes from 170 to 180.*45 to 42.*lose game 1 of week 2/s);
    expect((await standings())[0]).toContain('Pin Pals 5 3');
    await answer(page, { Reason: 'Protest upheld' }, 'Record the correction');
    await expectText(dialog, 'Recorded. This has changed');
    await button(dialog, /^Show all/).click();
    expect(await dialog.locator('.changes li').allInnerTexts()).toEqual(preview);
    await button(dialog, 'Close').click();

    const final = ['1 Pin Pals 6 2 1,946 2,588', '2 Gutter Kings 2 6 1,920 2,568'];
    await eventually(standings).toEqual(final);
    expect(await overflow(spectator)).toBe(0);
    await link(spectator, 'Record').click();
    await expectText(spectator.locator('main'), 'lose game 1 of week 2');
    expect(await button(spectator, /Amend|Rule on/).count()).toBe(0);
    await button(spectator, 'Audit the league').click();
    await expectText(spectator.locator('.verdict.good'), '24 games and 1 league checked');
    const [evidence] = await Promise.all([
      spectator.waitForEvent('download'),
      link(spectator, 'Save the evidence').click(),
    ]);
    const { games } = await clientOf(url).auditFile(await contentOf(evidence));
    expect(games.at(-1)?.scores).toEqual({ 'Pin Pals': 6, 'Gutter Kings': 2 });

    const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'CSV').click()]);
    expect(download.suggestedFilename()).toBe('Duos-week-2.csv');
    expect(String(await contentOf(download))).toContain('1,Pin Pals,6,2,1946,2588');
    await page.emulateMedia({ media: 'print' });
    await eventually(() => rowsOf(region(page, 'Standings'))).toEqual(final);
    expect(await rowsOf(region(page, 'Bowlers: Pin Pals'))).toContain('Ann 170 170 170 1030 6 171 44');
    expect(await page.getByRole('img', { name: /place after each week/ }).isVisible()).toBe(true);
    expect(await page.locator('nav:visible, select:visible, .button:visible').count()).toBe(0);
    expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
  });

  test("a lane's link scores its match on a phone, and the display follows ball by ball and game by game", async () => {
    const server = await serveInProcess();
    const { url, client, book } = server;
    const token = await startDuos(server);
    await client.leagues.recap('Duos', firstNight, { token });
    const secretary = await visit(`${url}/leagues/Duos/scores?way=live#secretary=${token}`);
    const card = secretary.locator('.lane-cards');
    await card.getByRole('img', { name: /Scorer’s link/ }).waitFor();
    const scorer = await visit(await card.getByRole('textbox').inputValue(), phone);
    const display = await visit(new URL((await link(card, 'Big screen').getAttribute('href'))!, url).href);

    await expectText(scorer.getByRole('group', { name: 'Pin Pals' }), 'Hcp 64');
    await button(scorer, 'Absent: Di').click();
    await button(scorer, 'Start game 1').click();
    const row = async (team: string) => (await rowsOf(display.locator('.match-score'))).find(it => it.startsWith(team));
    await eventually(() => row('Gutter Kings')).toBe('Gutter Kings 258 – – 258 2');
    await labelled(scorer, 'Bowler').selectOption('Ann');
    await enter(scorer, '7');
    await eventually(() => row('Pin Pals')).toBe('Pin Pals 116 – – 116 0');
    await enter(scorer, '2');
    await saved(scorer);
    expect(await overflow(scorer)).toBe(0);

    const { game } = (await client.leagues.bowler('Duos', 'Ann')).nights[1]!.lines[0]!;
    for (let view; (view = await book.view<'bowling'>(game)).status === 'playing';) {
      await book.send(game, { type: 'RecordFrame', balls: view.up?.bowler === 'Cy' ? [1, 1] : [4, 5] });
    }
    await eventually(() => row('Pin Pals')).toBe('Pin Pals 289 – – 289 2');
    await button(scorer.getByRole('group', { name: 'Ann', exact: true }), /^Frame 1\b/).click();
    await button(scorer, 'Correct this frame').click();
    await scorer.keyboard.type('70');
    await expectText(region(scorer, 'In Duos'), "Ann's game 1 of week 2 goes from 90 to 88.");
    await answer(scorer, { Reason: 'Missed', 'Your name': 'Cy' }, 'Record the correction');
    await eventually(() => row('Pin Pals')).toBe('Pin Pals 287 – – 287 2');

    await button(scorer, 'Start game 2').click();
    await expectText(display.locator('.display > header'), 'Game 2');
    await eventually(() =>
      display.evaluate(() => Object.keys(localStorage).filter(key => key.startsWith('scorebook.receipt.')).length),
    ).toBe(2);
    await eventually(() => row('Gutter Kings')).toContain('278 258 – 536');
  });

  test('the grid names a bad cell, takes substitutes and vacancies, and the office mends what was entered', async () => {
    const server = await serveInProcess();
    const token = await startDuos(server);
    const page = await visit(`${server.url}/leagues/Duos/scores#secretary=${token}`, {
      ...phone,
      tolerate: /status of 422/,
    });
    await link(page, 'Scores').waitFor();
    const tables = await holdTables(page);
    await labelled(page, 'Bowler 2 of Gutter Kings').fill('Vacant');
    await labelled(page, 'Bowler 2 of Pin Pals').fill('Benn');
    await labelled(page, 'Game 1 of Ann').click();
    await page.keyboard.type('99\na\n301\n100110120');
    await labelled(page, 'Game 1 of Cy').click();
    await page.keyboard.type('160160160');
    await button(page, 'Save the match').click();
    await expectText(page.getByRole('alert'), 'Game 3 of Ann is “301”');
    await labelled(page, 'Game 3 of Ann').fill('201');
    tables.hold();
    await button(page, 'Save the match').click();
    await button(page, 'Benn is someone else').click();
    await region(page, 'Saved').waitFor();
    expect(await labelled(page, 'Game 3 of Benn').inputValue()).toBe('120');
    tables.release();
    const bowlers = async () =>
      Object.fromEntries((await server.book.league('Duos')).bowlers.map(({ name, pins }) => [name, pins]));
    expect(await bowlers()).toEqual({ Ann: 300, Ben: 0, Benn: 330, Cy: 480, Di: 0 });
    expect(await overflow(page)).toBe(0);

    await labelled(page, 'Game 1 of Ann').fill('199');
    await expectText(region(page, 'Recap'), "Ann's game 1 of week 1 goes from 99 to 199.");
    await labelled(page, 'Reason').fill('Slip');
    await labelled(page, 'Your name').fill('Kim');
    await button(page, 'Record the correction').click();
    await expectText(region(page, 'Saved'), 'This has changed');

    await link(page, 'Teams').click();
    await button(page, 'Edit Benn').click();
    await button(page, 'Rename or merge').click();
    await answer(page, { 'New name': 'Ben', Reason: 'Misspelt' }, 'Rename');
    await button(page, 'Done').click();
    expect(await bowlers()).toEqual({ Ann: 400, Ben: 330, Cy: 480, Di: 0 });

    await link(page, 'Schedule').click();
    await button(region(page, 'Week 2'), /^Postpone or forfeit/).click();
    await answer(page, { Reason: 'Snow' }, 'Postpone the match');
    await button(page, 'Done').click();
    await expectText(region(page, 'Week 2'), 'Postponed');

    await button(region(page, 'Week 1'), 'Edit').click();
    await labelled(page, 'Opponent of match 1').selectOption('Bye');
    await expectText(page.getByRole('dialog'), 'Gutter Kings have no points for game 1 of week 1');
    await button(page, 'Close').click();
    await button(region(page, 'Week 3'), 'Edit').click();
    await answer(page, { 'Lanes of match 1': '11-12' }, 'Save the week');
    await expectText(region(page, 'Week 3'), '11-12');

    const stray = await server.book.create({ type: 'StartBowling', bowlers: ['Di'], league: 'Duos', week: 3 });
    await server.book.send(stray.game, { type: 'RecordTotal', bowler: 'Di', total: 222 });
    await link(page, 'Scores').click();
    await button(page, 'Take in').click();
    await page.getByRole('checkbox', { name: /Di 222/ }).check();
    await button(page, 'Take in 1 game').click();
    await eventually(bowlers).toMatchObject({ Di: 222 });
  });
});
